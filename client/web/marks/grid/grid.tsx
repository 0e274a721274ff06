import { equals } from "@bufbuild/protobuf";
import { Component, type ComponentProps, type VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { type Spot, openOver } from "../../model/opened";
import { Marks_RowSchema } from "../../proto/homework_pb";
import type { Sheet } from "../sheet";
import { type Place, placeAfter } from "./moving";
import { HeadRow, PAPER_COLUMNS, StudentRow, TotalsRow } from "./rows";
import "./grid.css";

type StudentProps = ComponentProps<typeof StudentRow>;

/** The whole grid comes several times a second while a class works, with news in a row or two. */
class RowIfChanged extends Component<StudentProps> {
  override shouldComponentUpdate({ asked, row, stop, open }: StudentProps): boolean {
    const was = this.props;
    return (
      asked !== was.asked ||
      stop !== was.stop ||
      open !== was.open ||
      (row !== was.row && !equals(Marks_RowSchema, row, was.row))
    );
  }

  override render(): VNode {
    return <StudentRow {...this.props} />;
  }
}

function placeOf({ target }: Event): Place | undefined {
  const cell = target instanceof Element ? target.closest<HTMLTableCellElement>("td, th") : null;
  const row = cell?.closest("tr");
  return cell && row ? { row: row.rowIndex, column: cell.cellIndex } : undefined;
}

/** One stop for Tab, within which the arrow keys move. `spot` is what is open beside it. */
export function Grid({ sheet, spot }: { sheet: Sheet; spot?: Spot }): VNode {
  const { asked, rows } = sheet;
  const table = useRef<HTMLTableElement>(null);
  const cellAt = ({ row, column }: Place): HTMLElement | undefined => table.current?.rows[row]?.cells[column];
  const last = { row: rows.length + 1, column: PAPER_COLUMNS + asked.length - 1 };
  const [visited, setVisited] = useState<Place>({ row: 1, column: 0 });
  const stop = { row: Math.min(visited.row, last.row), column: Math.min(visited.column, last.column) };

  const index = asked.findIndex(({ question }) => question.id === spot?.question);
  const open = spot && {
    row: 1 + rows.findIndex(({ seat }) => seat === spot.seat),
    column: index < 0 ? 0 : PAPER_COLUMNS + index,
  };
  const wasOpen = useRef<Place | undefined>(undefined);
  useLayoutEffect(() => {
    if (open) {
      setVisited(open);
      cellAt(open)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (wasOpen.current) {
      cellAt(wasOpen.current)?.focus();
    }
    wasOpen.current = open;
  }, [open?.row, open?.column]);

  // A question's heading opens its first answer.
  const choose = (place?: Place): void => {
    const question = place && asked[place.column - PAPER_COLUMNS]?.question.id;
    const seat = place && rows[place.row === 0 && question ? 0 : place.row - 1]?.seat;
    if (seat !== undefined) openOver({ spot: { seat, question: question ?? 0 } });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const from = placeOf(event);
    if (!from || event.altKey || event.metaKey) return;
    const to = placeAfter(event, from, last);
    if (!to && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!to) return choose(from);
    cellAt(to)?.focus({ preventScroll: true });
    cellAt(to)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const columnIn = (row: number, place?: Place): number | undefined =>
    place?.row === row ? place.column : undefined;
  return (
    <div class="marks-grid">
      <table
        ref={table}
        role="grid"
        aria-label={t("marks.grid.title")}
        aria-describedby="marks-keys"
        style={{ "--questions": asked.length }}
        onClick={(event) => choose(placeOf(event))}
        onKeyDown={onKeyDown}
        onFocusIn={(event) => setVisited(placeOf(event) ?? stop)}
      >
        <thead>
          <HeadRow asked={asked} stop={columnIn(0, stop)} />
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <RowIfChanged
              key={row.seat}
              asked={asked}
              row={row}
              stop={columnIn(place + 1, stop)}
              open={columnIn(place + 1, open)}
            />
          ))}
        </tbody>
        <tfoot>
          <TotalsRow sheet={sheet} stop={columnIn(last.row, stop)} />
        </tfoot>
      </table>
      <p id="marks-keys" hidden>
        {t("marks.grid.keys")}
      </p>
    </div>
  );
}
