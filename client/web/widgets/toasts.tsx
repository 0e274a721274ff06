import { Info, TriangleAlert, X } from "lucide";
import type { VNode } from "preact";
import type { Notices } from "../model/notices";
import { Button } from "./button";
import { Icon } from "./icon";

export function Toasts({ notices }: { notices: Notices }): VNode {
  return (
    <div class="toasts" role="alert">
      {notices.shown.value.map((notice) => (
        <div key={notice.text} class={`banner ${notice.tone}`}>
          <Icon of={notice.tone === "refusal" ? TriangleAlert : Info} />
          <p>{notice.text}</p>
          <Button look="icon" icon={X} label="Dismiss" onClick={() => notices.dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
