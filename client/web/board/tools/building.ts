import { computed } from "@preact/signals";
import { t } from "../../base/text";
import { Rules_Tool } from "../../proto/scene_pb";
import type { Instrument } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { may } from "../rules/may";

/** Fetches the builder once this seat may build, and stands in for it. Single parts are moved without it too. */
export function building(bench: BenchSession): Instrument {
  const { builder, lesson, source } = bench;
  let asked = false;
  computed(
    () => source.scene.value !== undefined && (may(lesson, Rules_Tool.MOVE) || may(lesson, Rules_Tool.TRAY)),
  ).subscribe((builds) => {
    if (!builds || asked) return;
    asked = true;
    import("./arranging/builder").then(
      ({ builderFor }) => (builder.value = builderFor(bench)),
      () => lesson.notices.tell(t("board.arrange.notArrived")),
    );
  });
  return {
    press: (touch) => builder.peek()?.press(touch),
    cursor: (touch) => builder.peek()?.cursor?.(touch),
    stops: () => builder.peek()?.stops?.() ?? [],
    draw: (pen, moment) => builder.value?.draw?.(pen, moment),
  };
}
