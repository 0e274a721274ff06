import type { VNode } from "preact";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import { Words } from "../../prose/prose";
import type { Marks_Row } from "../../proto/homework_pb";
import {
  type Asked,
  type CellState,
  type Sheet,
  cellFacts,
  cellState,
  isStuck,
  listed,
  meanPoints,
  paperState,
  pointsText,
  stateText,
} from "../sheet";
import { Sign } from "./signs";

/** The name, the progress, the points and the mark. */
export const PAPER_COLUMNS = 4;

export interface RowProps {
  /** The column that Tab leads to, if it is in this row. */
  stop?: number;
}

const reach = (column: number, stop?: number): { tabIndex: number } => ({
  tabIndex: column === stop ? 0 : -1,
});

export function HeadRow({ asked, stop }: RowProps & Pick<Sheet, "asked">): VNode {
  const titles = [t("marks.grid.student"), t("marks.grid.progress"), t("marks.points"), t("marks.mark")];
  return (
    <tr>
      {titles.map((title, column) => (
        <th key={column} scope="col" {...reach(column, stop)}>
          {title}
        </th>
      ))}
      {asked.map(({ question, number }, index) => {
        const text = inOwnLanguage(question.text);
        return (
          <th
            key={question.id}
            scope="col"
            class="asked"
            title={text}
            {...reach(PAPER_COLUMNS + index, stop)}
          >
            {number}{" "}
            <small>
              <Words inline text={text} />
            </small>
          </th>
        );
      })}
    </tr>
  );
}

interface StudentProps extends RowProps {
  asked: readonly Asked[];
  row: Marks_Row;
  /** The column whose answer is open. */
  open?: number;
}

export function StudentRow({ asked, row, stop, open }: StudentProps): VNode {
  const { points, outOf = 0, mark, late } = row.standing ?? {};
  const at = (column: number): { tabIndex: number; "aria-selected"?: true } => ({
    ...reach(column, stop),
    "aria-selected": column === open || undefined,
  });
  return (
    <tr>
      <th scope="row" title={row.name} {...at(0)}>
        <bdi>{row.name}</bdi>
      </th>
      <td data-state={paperState(row)} {...at(1)}>
        {stateText(row)}{" "}
        <small>{listed([late && t("classroom.homework.late"), isStuck(row) && t("marks.stuck")])}</small>
      </td>
      <td {...at(2)}>{points === undefined ? "–" : `${pointsText(points)} / ${pointsText(outOf)}`}</td>
      <td title={mark} {...at(3)}>
        {mark}
      </td>
      {asked.map((each, index) => {
        const cell = row.cells[index];
        const state = cellState(each, cell);
        const facts = cellFacts(each, cell).join(", ");
        // A tick is all the points and a cross none, so only the others need a number.
        const given = state === "right" || state === "wrong" ? undefined : cell?.points;
        return (
          <td
            key={each.question.id}
            class={cell?.stuck ? "answer stuck" : "answer"}
            data-state={state}
            title={facts}
            aria-label={facts}
            {...at(PAPER_COLUMNS + index)}
          >
            <Sign of={state} />
            {given !== undefined && pointsText(given)}
            {cell?.stuck && <Sign of="stuck" />}
            {cell?.late && <Sign of="late" />}
            {cell?.commented && <Sign of="commented" />}
          </td>
        );
      })}
    </tr>
  );
}

export function TotalsRow({ sheet, stop }: RowProps & { sheet: Sheet }): VNode {
  const mean = meanPoints(sheet);
  return (
    <tr>
      <th scope="row" {...reach(0, stop)}>
        {t("marks.grid.totals")}
      </th>
      <td {...reach(1, stop)} />
      <td {...reach(2, stop)}>
        {mean !== undefined && (
          <>
            {pointsText(mean)} <small>{t("marks.grid.mean")}</small>
          </>
        )}
      </td>
      <td {...reach(3, stop)} />
      {sheet.asked.map((each, index) => {
        const states = sheet.rows.map(({ cells }) => cellState(each, cells[index]));
        const count = (state: CellState): number => states.filter((other) => other === state).length;
        const [right, answered] = [count("right"), states.length - count("unanswered")];
        const judged = count("answered") + count("toMark") === 0;
        const words = judged
          ? t("marks.grid.rightOf", { right, answered })
          : t("marks.grid.answered", { answered });
        return (
          <td key={each.question.id} title={words} {...reach(PAPER_COLUMNS + index, stop)}>
            <span aria-hidden="true">{judged && answered > 0 ? `${right}/${answered}` : answered}</span>
            <span class="unseen">{words}</span>
          </td>
        );
      })}
    </tr>
  );
}
