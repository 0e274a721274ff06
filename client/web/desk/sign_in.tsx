import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../base/text";
import { offerKey, signIn } from "../model/route";
import { teacherKey } from "../net/credentials";
import { Link } from "../net/link";
import { Button } from "../widgets/button";
import { Opening, Splash } from "../widgets/splash";

export function TeacherKeyForm(): VNode {
  const [key, setKey] = useState("");
  return (
    <details>
      <summary>{t("desk.signIn.title")}</summary>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          offerKey(key.trim());
        }}
      >
        <p class="quiet">{t("desk.signIn.advice")}</p>
        <label>
          {t("desk.signIn.key")}
          <input
            type="password"
            autocomplete="current-password"
            required
            value={key}
            onInput={({ currentTarget }) => setKey(currentTarget.value)}
          />
        </label>
        <Button label={t("desk.signIn.open")} />
      </form>
    </details>
  );
}

export function ClosedDesk({ why, back }: { why: string; back: () => void }): VNode {
  return (
    <Splash title={t("desk.signIn.refused")}>
      <p class="sentence">{why}</p>
      <p class="quiet">{t("desk.signIn.refusedAdvice")}</p>
      <Button look="primary" label={t("desk.signIn.back")} onClick={back} />
    </Splash>
  );
}

/** Swaps a key, or the short-lived pass of a link, for the pass that the tab keeps. */
export function SignInScreen({ offeredKey }: { offeredKey: string }): VNode {
  const link = useMemo(
    () =>
      new Link("desk", { teacherKey: offeredKey }, (message) => {
        if (message.case === "desk") signIn(message.value.pass);
      }),
    [offeredKey],
  );
  useEffect(() => {
    link.open();
    return () => link.close();
  }, [link]);

  const status = link.status.value;
  // An old link does not cost a tab the pass that it has.
  if ("text" in status) return <ClosedDesk why={status.text} back={() => signIn(teacherKey())} />;
  return <Opening what="desk" link={link} />;
}
