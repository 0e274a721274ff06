// A class's marks as a sheet. A cell of points is empty unless they were earned and are final.
import { inOwnLanguage } from "../base/library_text";
import { t } from "../base/text";
import type { Cell } from "../measure/numbers/csv";
import type { ClassLesson, Gradebook } from "../proto/classes_pb";
import type { Standing } from "../proto/homework_pb";
import { dateOf, dayOf } from "../model/dates";

type State = "marked" | "toMark" | "missing" | "notDue" | "notHandedIn" | "noAnswers" | "notSet";

function stateOf(standing: Standing | undefined, { homework, ended }: ClassLesson, outOf: number): State {
  // The lesson had ended before they were in the class.
  if (!standing || (standing.outOf === 0 && outOf > 0)) return "notSet";
  const { answered, handedIn, late, returned, points = 0, toMark } = standing;
  // Returning everybody's papers does not turn a missing one into a zero.
  const isBlank = !handedIn && answered === 0 && points === 0;
  if (isBlank) return !homework ? "noAnswers" : late || returned || ended ? "missing" : "notDue";
  if (homework && !handedIn && !returned) return late || ended ? "notHandedIn" : "notDue";
  return toMark > 0 ? "toMark" : "marked";
}

/** Sums of tenths would otherwise show their rounding. */
const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;
const sum = (values: readonly number[]): number => rounded(values.reduce((a, b) => a + b, 0));

export function gradebookRows({ lessons, rows }: Gradebook): Cell[][] {
  const columns = lessons
    .map((lesson, index) => {
      const standings = rows.flatMap((row) => row.standings[index] ?? []);
      const outOf = Math.max(0, ...standings.map((standing) => standing.outOf));
      return { lesson, index, outOf, hasMarks: standings.some(({ mark }) => mark !== "") };
    })
    // A free bench has nothing to grade.
    .filter(({ lesson, outOf, hasMarks }) => lesson.homework !== undefined || outOf > 0 || hasMarks);

  const headings = columns.flatMap(({ lesson: { title, homework, openedUnixSeconds }, outOf }) => {
    const values = {
      title: inOwnLanguage(title) || t("model.untitled"),
      day: dayOf(dateOf(homework?.due || openedUnixSeconds)),
    };
    return [
      t("classes.gradebook.points", { ...values, outOf: rounded(outOf) }),
      t("classes.gradebook.mark", values),
      t("classes.gradebook.state", values),
      ...(homework ? [t("classes.gradebook.late", values)] : []),
    ];
  });
  const body = rows.map(({ name, standings }): Cell[] => {
    const papers = columns.map(({ lesson, index, outOf }) => {
      const standing = standings[index];
      const state = stateOf(standing, lesson, outOf);
      const points = state === "marked" && outOf > 0 ? standing?.points : undefined;
      return { lesson, outOf, state, points, mark: standing?.mark, late: Boolean(standing?.late) };
    });
    const counted = papers.filter(({ points }) => points !== undefined);
    const [points, outOf] = [
      sum(counted.map(({ points = 0 }) => points)),
      sum(counted.map(({ outOf }) => outOf)),
    ];
    const count = (...states: State[]): number => papers.filter(({ state }) => states.includes(state)).length;
    return [
      name,
      ...papers.flatMap(({ lesson, state, points, mark, late }) => [
        points === undefined ? undefined : rounded(points),
        mark,
        t("classes.gradebook.stateIs", { state }),
        ...(lesson.homework ? [late ? t("classes.gradebook.isLate") : undefined] : []),
      ]),
      ...(counted.length > 0
        ? [points, outOf, Math.round((1000 * points) / outOf) / 10]
        : [null, null, null]),
      papers.filter(({ late }) => late).length,
      count("missing", "notHandedIn"),
      count("toMark"),
    ];
  });
  return [
    [
      t("classes.name"),
      ...headings,
      t("classes.gradebook.total"),
      t("classes.gradebook.outOf"),
      t("classes.gradebook.percent"),
      t("classes.gradebook.lateCount"),
      t("classes.gradebook.missingCount"),
      t("classes.gradebook.toMarkCount"),
    ],
    ...body,
  ];
}
