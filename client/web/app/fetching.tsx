// The teacher's part of the page is a file of its own, which weak Wi-Fi can lose.
import { signal } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { needText, orSoon } from "../base/language";
import { t } from "../base/text";
import { Button } from "../widgets/button";
import { Splash } from "../widgets/splash";

const RETRY_MS = 3000;

const fetched = signal<ComponentType | "failed" | undefined>(undefined);

/**
 * A browser remembers that an import failed, and an updated server has the file under another name, so only a
 * reload helps. Without a server, that would put the browser's error page in place of this one.
 */
async function reloadIfServed(): Promise<void> {
  const reply = await fetch("/", { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  if (reply?.ok) location.reload();
}

const styleSheet = (href: string): Promise<unknown> =>
  new Promise((onload, fail) => {
    const onerror = (): void => fail(new TypeError(`Failed to fetch ${href}`));
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }),
    );
  });

function NotArrived(): VNode {
  useEffect(() => {
    const timer = setInterval(() => void reloadIfServed(), RETRY_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <Splash title={t("app.fetching.failed")}>
      <p role="status">{t("app.fetching.advice")}</p>
      <Button look="primary" label={t("app.refused.tryAgain")} onClick={reloadIfServed} />
    </Splash>
  );
}

export function FetchedTeachersApp(): VNode {
  useEffect(() => {
    Promise.all([
      import("./teachers_app"),
      styleSheet("/assets/teachers.css"),
      orSoon(needText("teachers")),
    ]).then(
      ([{ TeachersApp }]) => (fetched.value = TeachersApp),
      (error: unknown) => {
        console.error(error);
        fetched.value = "failed";
      },
    );
  }, []);
  const Fetched = fetched.value;
  if (Fetched === "failed") return <NotArrived />;
  return Fetched ? <Fetched /> : <Splash title={t("app.fetching.title")} />;
}
