import type { VNode } from "preact";
import { t } from "../../base/text";
import { labelOf } from "../../measure/readings/catalogue";
import { benchName, groupsOf } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import { unknownsIn, valueText } from "../../plans/unknowns";
import { Fold } from "../../widgets/section";

/** From the overview's pictures. It is folded away, since this screen may be mirrored on the projector. */
export function GroupValues({ lesson }: { lesson: Lesson }): VNode | null {
  const lines = groupsOf(lesson).flatMap(({ bench }) => {
    const own = unknownsIn(lesson.thumbnail(bench).value?.snapshot?.scene);
    return own.length > 0 ? { bench, own } : [];
  });
  if (lines.length === 0) return null;
  return (
    <Fold title={t("classroom.overview.values")}>
      <ul aria-label={t("classroom.overview.values")}>
        {lines.map(({ bench, own }) => (
          <li key={bench}>
            <strong>{benchName(bench)}</strong>{" "}
            {own.map((each) => `${labelOf(each)} = ${valueText(each)}`).join("; ")}
          </li>
        ))}
      </ul>
    </Fold>
  );
}
