import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../base/geometry";
import { wording } from "../../base/language";
import { t } from "../../base/text";
import { drawBoard } from "../../board/view/backdrop";
import { isFromAbove } from "../../board/view/extent";
import { drawGoal } from "../../board/view/goal";
import { sightOf } from "../../board/view/sight";
import { Pen } from "../../drawing/pen";
import { View } from "../../drawing/view";
import { drawParts } from "../../equipment/stacking";
import { lightPalette } from "../../measure/pictures/figure";
import { partsOf, titleOf } from "../../model/part";
import type { Snapshot } from "../../proto/snapshot_pb";

const SIZE = { narrowest: 380, widest: 760, height: 380, margin: 36, density: 2.5 };
const MM_PER_PIXEL = 0.2;

/** With its labels, and fine enough for a printer. */
export function Apparatus({ snapshot }: { snapshot: Snapshot }): VNode {
  const { narrowest, widest, height, margin, density } = SIZE;
  const { scene } = snapshot;
  const parts = partsOf(snapshot);
  const sight = sightOf(parts, scene);
  const width =
    2 *
    Math.round(
      clamp((height * (sight.right - sight.left)) / (sight.top - sight.bottom), narrowest, widest) / 2,
    );
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const ctx = ref.current?.getContext("2d");
    if (!ctx) return;
    const pen = new Pen(ctx, View.fitting(sight, width, height, margin), lightPalette());
    drawBoard(pen, isFromAbove(scene), parts);
    drawParts(pen, parts, scene?.connections, [], scene?.rules);
    for (const goal of scene?.goals ?? []) drawGoal(pen, parts, goal);
    pen.drawTags();
  }, [snapshot, wording.value]);
  const label = t("marks.report.apparatus", {
    parts: [...new Set(scene?.equipment.map(titleOf))].join(", "),
  });
  return (
    <canvas
      ref={ref}
      width={width * density}
      height={height * density}
      style={{ maxWidth: `${width * MM_PER_PIXEL}mm` }}
      role="img"
      aria-label={label}
    />
  );
}
