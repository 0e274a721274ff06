import { Info, TriangleAlert, X } from "lucide";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../base/text";
import type { Notices } from "../model/notices";
import { Banner } from "./banner";
import { Button } from "./button";
import "./toasts.css";

export function Toasts({ notices }: { notices: Notices }): VNode {
  useEffect(() => {
    const goOn = (): void => notices.goOn();
    addEventListener("click", goOn);
    addEventListener("keyup", goOn);
    return () => {
      removeEventListener("click", goOn);
      removeEventListener("keyup", goOn);
    };
  }, [notices]);
  return (
    <div class="toasts" role="alert">
      {notices.shown.value.map((notice) => (
        <Banner key={notice.text} tone={notice.tone} icon={notice.tone === "refusal" ? TriangleAlert : Info}>
          <p>{notice.text}</p>
          <Button look="icon" icon={X} label={t("widgets.dismiss")} onClick={() => notices.dismiss(notice)} />
        </Banner>
      ))}
    </div>
  );
}
