import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import { t } from "../base/text";
import { Picture } from "../board/view/picture";
import { sightOf } from "../board/view/sight";
import { partsOf } from "../model/part";
import type { ReadyScene } from "../proto/messages_pb";
import type { PlanSummary } from "../proto/plan_pb";
import type { Snapshot } from "../proto/snapshot_pb";
import type { TeachersDesk } from "./teachers_desk";
import "./cards.css";

export function StartPicture({ of: snapshot }: { of?: Snapshot }): VNode {
  const subject = useMemo(() => {
    const parts = snapshot ? partsOf(snapshot) : [];
    return {
      parts,
      connections: snapshot?.scene?.connections,
      goals: snapshot?.scene?.goals,
      sight: sightOf(parts, snapshot?.scene),
      onBoard: snapshot?.scene,
    };
  }, [snapshot]);
  return <Picture lazy of={subject} />;
}

export function SceneCard({
  scene: { name, snapshot, summary },
  desk,
}: {
  scene: ReadyScene;
  desk: TeachersDesk;
}): VNode {
  return (
    <button
      type="button"
      class="card scene"
      onClick={() => void desk.start({ case: "readyScene", value: name })}
    >
      <StartPicture of={snapshot} />
      <strong>{inOwnLanguage(snapshot?.scene?.title || name)}</strong>
      <span class="quiet">{inOwnLanguage(summary)}</span>
    </button>
  );
}

export const factsOf = ({ topic, steps, puzzle }: PlanSummary): string =>
  [inOwnLanguage(topic), (steps > 1 || !puzzle) && t("desk.plan.stepCount", { count: steps })]
    .filter(Boolean)
    .join(" · ");

export function PlanCard({ plan, desk }: { plan: PlanSummary; desk: TeachersDesk }): VNode {
  return (
    <button
      type="button"
      class="card plan"
      aria-haspopup="dialog"
      onClick={() => (desk.reading.value = plan.name)}
    >
      <StartPicture of={plan.picture} />
      <strong>{inOwnLanguage(plan.title) || t("model.untitled")}</strong>
      <span class="quiet">{inOwnLanguage(plan.summary)}</span>
      <small>{factsOf(plan)}</small>
    </button>
  );
}
