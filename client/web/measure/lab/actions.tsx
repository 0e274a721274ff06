import { Check, Hourglass, ListPlus, Play, RotateCcw, SquareDashedMousePointer } from "lucide";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../../base/text";
import { Rules_Tool } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import type { KitProps } from "../kit";

/** Two buttons that keep their places, of which the one to press next is filled. */
export function Actions({ kit: { bench, graph, table, progress } }: KitProps): VNode {
  const { lesson, source } = bench;
  const next = progress.next.value;
  const playing = source.playing.value;
  const hasRows = progress.columns.value.length > 0 && table.shared.whyNot.value === undefined;
  const needsInterval = progress.needsInterval.value;
  const goesOn = next === "run" || (next === "wait" && !playing);
  const box = useRef<HTMLDivElement>(null);
  // On a phone it may be under the fold, also when a mate has started the run.
  const showChart = (): void => box.current?.previousElementSibling?.scrollIntoView({ block: "nearest" });
  const run = async (): Promise<void> => {
    graph.goLive();
    if (goesOn || (await lesson.command({ case: "reset", value: {} })))
      await lesson.command({ case: "play", value: {} });
  };
  const waits = next === "wait" && playing;
  const recorded = progress.recorded.value;
  return (
    <div ref={box} class="actions" onClickCapture={showChart}>
      {lesson.mayRun.value && source.rules.value.offers(Rules_Tool.RUN) && (
        <Button
          look={goesOn || (next === "done" && hasRows && !progress.varies) ? "primary" : "plain"}
          icon={goesOn ? Play : RotateCcw}
          label={t(next === "run" ? "measure.lab.run" : goesOn ? "measure.lab.goOn" : "measure.lab.again")}
          disabled={!lesson.online.value}
          onClick={run}
        />
      )}
      {needsInterval && !graph.stretch.value ? (
        <Button
          look={next === "take" ? "primary" : "plain"}
          icon={waits ? Hourglass : SquareDashedMousePointer}
          label={t("measure.graph.take")}
          tip={t("measure.graph.takeTip")}
          disabled={next !== "take"}
          onClick={() => graph.takeSuggestion()}
        />
      ) : (
        hasRows && (
          <Button
            look={next === "record" ? "primary" : "plain"}
            icon={recorded ? Check : waits ? Hourglass : ListPlus}
            label={recorded ? t("measure.lab.recorded") : t("measure.graph.record")}
            disabled={recorded}
            onClick={() => !progress.recorded.peek() && table.record(undefined, true)}
          />
        )
      )}
    </div>
  );
}
