import { Eraser } from "lucide";
import type { VNode } from "preact";
import { t } from "../../../base/text";
import { actionsOf, rowsOf, shaperOf } from "../../../equipment/shapes";
import { Button } from "../../../widgets/button";
import { Section } from "../../../widgets/section";
import { NumberField } from "../../../widgets/text_field";
import type { BenchSession } from "../../bench_session";
import { chosenIn, mayReshape, reshape, subjectOf, tryShape } from "../../tools/drafts";
import "./shape_list.css";

/** The selected part's stretches or corners, to be typed. */
export function ShapeList({ bench }: { bench: BenchSession }): VNode | null {
  const part = subjectOf(bench);
  const list = part && shaperOf(part.piece).list;
  if (!list) return null;
  const readOnly = !mayReshape(bench, part.piece);
  const chosen = chosenIn(bench, part);
  // The very newest, since another value may have been typed, or the part carried, a moment ago.
  const newest = (): typeof part => subjectOf(bench) ?? part;
  return (
    <Section title={t(list.title)}>
      <ol class="shape-rows">
        {rowsOf(part).map(({ numbers, remove }, row) => (
          <li
            key={row}
            aria-current={row === chosen}
            onFocusIn={() => (bench.chosenRow.value = { id: part.id, row })}
          >
            {numbers.map(({ label, unit, value }, index) => (
              <NumberField
                key={label}
                label={label}
                unit={unit}
                value={value}
                readOnly={readOnly}
                commit={(typed) => {
                  const shape = rowsOf(newest())[row]?.numbers[index]?.set(typed);
                  return shape && tryShape(bench, newest(), shape);
                }}
              />
            ))}
            {remove && !readOnly && (
              <Button
                look="icon"
                icon={Eraser}
                label={list.removal(row + 1)}
                onClick={() => reshape(bench, newest(), (rowsOf(newest())[row]?.remove ?? remove)())}
              />
            )}
          </li>
        ))}
      </ol>
      {!readOnly && (
        <div class="row fill">
          {actionsOf(part, chosen).map((action, index) => (
            <Button
              key={action.label}
              icon={action.icon}
              label={t(action.label)}
              onClick={() => reshape(bench, newest(), (actionsOf(newest(), chosen)[index] ?? action).apply())}
            />
          ))}
        </div>
      )}
    </Section>
  );
}
