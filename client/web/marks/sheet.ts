// What the grid of students by questions says, apart from how it is drawn.
import { numeral } from "../base/numerals";
import { t } from "../base/text";
import { inWords } from "../model/dates";
import type { Spot } from "../model/opened";
import { type Marks_Cell, type Marks_Heading, type Marks_Row, Verdict } from "../proto/homework_pb";
import type { Question } from "../proto/plan_pb";

export interface Asked {
  readonly question: Question;
  /** From 0. */
  readonly step: number;
  /** "3", or "3.2" for the second of that step's several. */
  readonly number: string;
  readonly most: number;
}

export interface Sheet {
  readonly asked: readonly Asked[];
  readonly rows: readonly Marks_Row[];
  readonly homework: boolean;
}

export type CellState = "unanswered" | "answered" | "toMark" | "right" | "partly" | "wrong";
export type PaperState = "notStarted" | "working" | "handedIn" | "returned";

export const mostPointsOf = ({ points, written, solution }: Question): number =>
  points ?? (written || solution ? 1 : 0);

export const pointsText = (points: number): string => numeral(Number(points.toFixed(2)));

export function askedIn(headings: readonly Marks_Heading[]): Asked[] {
  return headings.flatMap((heading) => {
    const { step, question } = heading;
    const fellows = headings.filter((other) => other.step === step);
    const number = fellows.length > 1 ? `${step + 1}.${fellows.indexOf(heading) + 1}` : `${step + 1}`;
    return question ? { question, step, number, most: mostPointsOf(question) } : [];
  });
}

const JUDGED: Partial<Record<Verdict, CellState>> = {
  [Verdict.UNANSWERED]: "unanswered",
  [Verdict.RIGHT]: "right",
  [Verdict.PARTLY_RIGHT]: "partly",
  [Verdict.WRONG]: "wrong",
};

export const cellState = ({ question, most }: Asked, cell?: Marks_Cell): CellState =>
  JUDGED[cell?.verdict ?? Verdict.UNANSWERED] ?? (question.written && most > 0 ? "toMark" : "answered");

export function paperState({ standing }: Marks_Row): PaperState {
  if (standing?.returned) return "returned";
  if (standing?.handedIn) return "handedIn";
  return standing?.started ? "working" : "notStarted";
}

export const isStuck = ({ wantsHelp, cells }: Marks_Row): boolean =>
  wantsHelp || cells.some(({ stuck }) => stuck);

export const listed = (facts: readonly (string | false | 0 | undefined)[], joint = " · "): string =>
  facts.filter(Boolean).join(joint);

export function cellFacts(asked: Asked, cell?: Marks_Cell): string[] {
  const { points, tries = 0, stuck, late, commented } = cell ?? {};
  return [
    t("marks.cell.state", { state: cellState(asked, cell) }),
    ...(points === undefined ? [] : [t("classroom.paper.points", { points, most: asked.most })]),
    ...(tries > 1 && !asked.question.written ? [t("marks.cell.tries", { count: tries })] : []),
    ...(stuck ? [t("marks.stuck")] : []),
    ...(late ? [t("classroom.homework.late")] : []),
    ...(commented ? [t("marks.cell.commented")] : []),
  ];
}

export const stateText = (row: Marks_Row): string =>
  t("marks.paper.state", { state: paperState(row), step: (row.standing?.step ?? 0) + 1 });

export function paperFacts(row: Marks_Row): string {
  const { handedIn, late, returned } = row.standing ?? {};
  return listed([
    (returned === true || !handedIn) && stateText(row),
    !!handedIn && t("classroom.homework.handedIn", { when: inWords(handedIn) }),
    late && t("classroom.homework.late"),
    row.wantsHelp && t("marks.paper.asksForHelp"),
  ]);
}

export function summaryOf({ rows, homework }: Sheet): string {
  const count = (has: (row: Marks_Row) => unknown): number => rows.filter(has).length;
  const toMark = rows.reduce((sum, { standing }) => sum + (standing?.toMark ?? 0), 0);
  const [late, stuck] = [count(({ standing }) => standing?.late), count(isStuck)];
  const [idle, returned] = [
    count(({ standing }) => !standing?.started),
    count(({ standing }) => standing?.returned),
  ];
  return listed([
    homework
      ? t("marks.summary.handedIn", {
          count: count(({ standing }) => standing?.handedIn),
          students: rows.length,
        })
      : t("marks.summary.students", { count: rows.length }),
    idle && t("marks.summary.notStarted", { count: idle }),
    late && t("marks.summary.late", { count: late }),
    stuck && t("marks.summary.stuck", { count: stuck }),
    toMark && t("marks.summary.toMark", { count: toMark }),
    returned && t("marks.summary.returned", { count: returned }),
  ]);
}

/** Of those who have points. */
export function meanPoints({ rows }: Sheet): number | undefined {
  const all = rows.flatMap(({ standing }) => standing?.points ?? []);
  return all.length > 0 ? all.reduce((sum, each) => sum + each) / all.length : undefined;
}

/**
 * Down one question and then the next, since an answer is judged best beside its like, and round to those that were
 * skipped. `hasPoints` knows of points that the server has yet to tell of.
 */
export function nextToMark(
  { asked, rows }: Sheet,
  hasPoints: (spot: Spot) => boolean,
  after?: Spot,
): Spot | undefined {
  const all = asked.flatMap((each, column) =>
    rows.map(({ seat, cells }) => ({
      seat,
      question: each.question.id,
      state: cellState(each, cells[column]),
    })),
  );
  const at = all.findIndex(({ seat, question }) => seat === after?.seat && question === after.question);
  const next = [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))].find(
    (spot) => spot.state === "toMark" && !hasPoints(spot),
  );
  return next && { seat: next.seat, question: next.question };
}

/** The same question, so many students further down. */
export function studentBeside({ rows }: Sheet, { seat, question }: Spot, by: number): Spot | undefined {
  const row = rows[rows.findIndex((each) => each.seat === seat) + by];
  return row && { seat: row.seat, question };
}
