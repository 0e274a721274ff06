import { History } from "lucide";
import type { VNode } from "preact";
import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import { Button } from "../widgets/button";
import { viewerOf } from "./viewer";
import "./watch_again.css";

export function WatchAgain({ lesson }: { lesson: Lesson }): VNode {
  return (
    <div class="watch-again">
      <Button
        look="tab"
        icon={History}
        label={t("replay.watchAgain.label")}
        tip={t("replay.watchAgain.tip")}
        disabled={!lesson.online.value}
        onClick={() => viewerOf(lesson).watchAgain()}
      />
    </div>
  );
}
