import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { offerKey, signIn } from "../model/route";
import { teacherKey } from "../net/credentials";
import { Link } from "../net/link";
import { Button } from "../widgets/button";
import { Opening, Splash } from "../widgets/splash";

export function TeacherKeyForm(): VNode {
  const [key, setKey] = useState("");
  return (
    <details>
      <summary>I am the teacher</summary>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          offerKey(key.trim());
        }}
      >
        <p class="quiet">Open the link that the server printed when it started, or type your key.</p>
        <label>
          Teacher’s key
          <input
            type="password"
            autocomplete="current-password"
            required
            value={key}
            onInput={({ currentTarget }) => setKey(currentTarget.value)}
          />
        </label>
        <Button label="Open the desk" />
      </form>
    </details>
  );
}

export function ClosedDesk({ why, back }: { why: string; back: () => void }): VNode {
  return (
    <Splash title="The desk stays closed">
      <p class="sentence">{why}</p>
      <p class="quiet">A key is typed on the front page, under “I am the teacher”.</p>
      <Button look="primary" label="Back" onClick={back} />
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
