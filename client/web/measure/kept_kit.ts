// What one person has set up for measuring outlasts a reload, and a look at another bench.
import { type Signal, computed, effect, untracked } from "@preact/signals";
import { read, write } from "../base/storage";
import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import type { Lesson } from "../model/lesson";
import { seatLabel } from "../net/seat_label";
import { kitOf } from "./kit";
import type { AxisChoices } from "./table/plot_axes";

type Signals = Record<string, Signal<unknown>>;

const placeOf = ({ welcome }: Lesson, name: number | string): string =>
  `kit.${seatLabel(welcome.peek()?.seatToken ?? "")}.${name}`;

/** What this tab has chosen to plot at a bench, by the step's id, whether it is there now or not. */
export function keptAxes(lesson: Lesson, bench: number): Partial<Record<number, AxisChoices>> {
  const kept = JSON.parse(read("sessionStorage", placeOf(lesson, bench)) ?? "{}") as {
    axes?: Record<number, AxisChoices>;
  };
  return kept.axes ?? {};
}

/** Under a name that is new, those in `carried` stay as they are, and the rest start afresh. */
function keep(
  lesson: Lesson,
  nameOf: () => number | string | undefined,
  own: Signals,
  carried: Signals = {},
): void {
  const signals = Object.entries({ ...own, ...carried });
  const initial = Object.fromEntries(signals.map(([key, each]) => [key, each.peek()]));
  const wanted = computed(nameOf);
  let loaded: unknown;
  effect(() => {
    const name = wanted.value;
    if (name === undefined) return;
    const place = placeOf(lesson, name);
    if (name !== loaded) {
      const text = read("sessionStorage", place);
      const saved = JSON.parse(text ?? "{}") as Record<string, unknown>;
      untracked(() => {
        for (const [key, each] of signals) if (text ?? key in own) each.value = saved[key] ?? initial[key];
      });
      loaded = name;
    }
    const values = Object.fromEntries(signals.map(([key, each]) => [key, each.value]));
    write("sessionStorage", place, JSON.stringify(values));
  });
}

export function keptKitFeature(bench: BenchSession): BenchFeature {
  const { lesson } = bench;
  const { shown, settings, recorder, graph, ruler, protractor, stopwatch, table, poolAxes, displayed } =
    kitOf(bench);
  keep(
    lesson,
    () => lesson.place.value?.bench,
    { zeros: recorder.zeros, timing: stopwatch.timing, axes: table.axes.chosen, form: table.form, displayed },
    {
      ...Object.fromEntries(Object.entries(shown).map(([name, { own }]) => [name, own])),
      ...settings,
      graph: graph.chosen,
      against: graph.against,
      stacked: graph.wantsStack,
      tool: graph.wantedTool,
      ruler: ruler.state,
      protractor: protractor.state,
      stopwatch: stopwatch.shown,
    },
  );
  keep(lesson, () => "lesson", { poolAxes: poolAxes.chosen, drafts: table.shared.drafts.all });
  return {};
}
