import { ExternalLink, RotateCcw } from "lucide";
import type { VNode } from "preact";
import { rich, t } from "../base/text";
import type { BenchFeature } from "../board/bench_feature";
import { isFramed } from "../model/route";
import { Button } from "../widgets/button";
import { ConfirmButton } from "../widgets/confirm_button";
import type { OwnCopy } from "./own_copy";
import "./copy.css";

function CopyBar({ copy }: { copy: OwnCopy }): VNode {
  return (
    <div class="strip own-copy">
      <p class="grow">{rich("sharing.copy.notKept")}</p>
      <ConfirmButton
        icon={RotateCcw}
        label={t("sharing.copy.startAgain")}
        question={t("sharing.copy.startAgainQuestion")}
        act={() => copy.startAgain()}
      />
      {isFramed && (
        <Button
          look="icon"
          icon={ExternalLink}
          label={t("sharing.copy.ownTab")}
          onClick={() => copy.openInOwnTab()}
        />
      )}
    </div>
  );
}

export const copyFeature = (copy: OwnCopy): BenchFeature => ({
  bars: [() => <CopyBar copy={copy} />],
  hiddenPanels: [(id) => id === "class"],
});
