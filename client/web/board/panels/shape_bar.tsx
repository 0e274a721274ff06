import { Eraser } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { actionsOf, rowsOf, shaperOf } from "../../equipment/shapes";
import { Button } from "../../widgets/button";
import type { BenchSession } from "../bench_session";
import { chosenIn, mayReshape, reshape, subjectOf } from "../tools/drafts";
import "./shape_bar.css";

/** What can be done to a shape in one tap, and why it was refused if it was. */
function ShapeButtons({ bench }: { bench: BenchSession }): VNode | null {
  const part = subjectOf(bench);
  const list = part && shaperOf(part.piece).list;
  if (!list || !mayReshape(bench, part.piece)) return null;
  const chosen = chosenIn(bench, part);
  const remove = rowsOf(part)[chosen ?? -1]?.remove;
  const actions = actionsOf(part, chosen).filter(({ forKeys }) => !forKeys);
  const refusal = bench.draft.value?.refusal;
  return (
    <>
      {refusal && (
        <div class="unmade float" role="alert">
          <div>
            <p class="problem">{refusal}</p>
            <p>{t("board.shaping.mend")}</p>
          </div>
          <Button label={t("board.waiting.discard")} onClick={() => (bench.draft.value = undefined)} />
        </div>
      )}
      {(remove ?? actions[0]) && (
        <div class="options float" role="group" aria-label={t("board.shaping.shape")}>
          {actions.map((action) => (
            <Button
              key={action.label}
              look="tab"
              icon={action.icon}
              label={t(action.label)}
              onClick={() => reshape(bench, part, action.apply())}
            />
          ))}
          {remove && (
            <Button
              look="tab"
              icon={Eraser}
              label={list.removal((chosen ?? 0) + 1)}
              onClick={() => reshape(bench, part, remove())}
            />
          )}
        </div>
      )}
    </>
  );
}

/** Floats in a corner of the bench, and makes way while something is dragged. */
export function ShapeBar({ bench }: { bench: BenchSession }): VNode | null {
  const tool = bench.tool.value;
  if (!tool || !bench.source.mayTouch.value) return null;
  return (
    <div class={bench.gesture.value ? "shaping away" : "shaping"}>
      {tool.reshapes && <ShapeButtons bench={bench} />}
      {tool.Options && (
        <div class="options float" role="group" aria-label={t(tool.name)}>
          <tool.Options />
        </div>
      )}
    </div>
  );
}
