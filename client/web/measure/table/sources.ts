// Filling a row from readings, a part's set values, instruments and the graph.
import { equals } from "@bufbuild/protobuf";
import { computed } from "@preact/signals";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import { remembered } from "../../model/schema";
import type { Column } from "../../proto/data_table_pb";
import { type Scene, SceneSchema } from "../../proto/scene_pb";
import { aspectsOf, partsOfSource, valueOfAspect } from "../graph/aspects";
import type { Graph } from "../graph/graph";
import type { Protractor } from "../instruments/protractor";
import type { Ruler } from "../instruments/ruler";
import type { Stopwatch } from "../instruments/stopwatch";
import { tidy } from "../numbers/format";
import { type Quantity, labelOf } from "../readings/catalogue";
import { type Run, type Sample, readingIn } from "../readings/history";
import type { Recorder } from "../readings/recorder";
import { stepsWithColumns } from "./axes";
import {
  DURATION,
  PROTRACTOR,
  RULER,
  STOPWATCH,
  TIME,
  findSource,
  instruments,
  scaleFor,
  setValuesOf,
  sourcesOf,
} from "./scene_sources";
import { positionOf, sliderSource } from "./slider_sources";

/** All that a row can be filled from. */
export interface Gauges {
  readonly bench: BenchSession;
  readonly recorder: Recorder;
  readonly graph: Graph;
  readonly ruler: Ruler;
  readonly protractor: Protractor;
  readonly stopwatch: Stopwatch;
}

export type Filled = Pick<Column, "id" | "label" | "unit" | "source">;

export interface Measured {
  /** By column id, each in its column's unit. */
  readonly values: ReadonlyMap<number, number | undefined>;
  /** The bench has been reset or changed since what was timed, or was changed during it. */
  readonly caveat?: "earlier" | "mixed";
  /** The one that they are of. */
  readonly scene?: Scene;
}

/** The first and the last sample of a part of a run that was timed. */
interface Trial {
  readonly run: Run;
  readonly first: Sample;
  readonly last: Sample;
}

const IS_SET = /\.set\.|^\.gravity$|^\.slider|\.length$/;

export const isOfStretch = (source: string): boolean =>
  partsOfSource(source) !== undefined || source === DURATION;

const sameScene = (a?: Scene, b?: Scene): boolean => a === b || (!!a && !!b && equals(SceneSchema, a, b));

/** Their names change with the language. */
const listed = remembered((scene: Scene) =>
  computed(() => new Map(sourcesOf(scene).map((each) => [each.source, each]))),
);

const inScene = (scene: Scene | undefined, source: string): Quantity | undefined =>
  scene && findSource(source, (plain) => listed(scene).value.get(plain));

function setValues(
  { bench: { lesson, source }, recorder }: Gauges,
  scene = source.scene.value,
  read = (reading: string) => recorder.now(reading),
): ReturnType<typeof setValuesOf> {
  if (!scene) return [];
  const sliders = (stepsWithColumns(lesson)[0] ?? lesson.step.value)?.display?.vary ?? [];
  return [
    ...sliders.map((each, index) => ({ ...sliderSource(each, index), value: positionOf(each, scene, read) })),
    ...setValuesOf(scene, source.rules.value),
  ];
}

export const offeredSources = (gauges: Gauges): Quantity[] => [
  ...gauges.graph.quantities.value.flatMap((each) => aspectsOf(each, gauges.graph.across.value)),
  ...gauges.recorder.readings.value,
  ...setValues(gauges),
  ...instruments(),
];

/** What a source is, if this seat has it on the bench just now. */
export function quantityOf(gauges: Gauges, source: string): Quantity | undefined {
  return findSource(
    source,
    (plain) =>
      gauges.recorder.reading(plain) ??
      [...instruments(), ...setValues(gauges)].find((each) => each.source === plain),
  );
}

/** Why a column cannot fill itself on this bench: in a word or two, and in a sentence. */
export function troubleWith(
  gauges: Gauges,
  { label, unit, source }: Filled,
): { brief: string; text: string; hidden?: boolean } | undefined {
  const { scene, rules } = gauges.bench.source;
  const quantity = quantityOf(gauges, source);
  if (!scene.value || (quantity && scaleFor(unit, quantity) !== undefined)) return undefined;
  if (quantity) {
    const text = t("measure.trouble.unit", {
      label: inOwnLanguage(label),
      unit,
      quantity: labelOf(quantity),
    });
    return {
      brief: t("measure.trouble.unitBrief"),
      text: `${text} ${quantity.unit ? t("measure.trouble.useUnit", { unit: quantity.unit }) : t("measure.trouble.noUnit")}`,
    };
  }
  if (rules.value.keepsSecrets && inScene(scene.value, source))
    return {
      hidden: true,
      brief: t("measure.trouble.hiddenBrief"),
      text: t("measure.trouble.hidden", { label: inOwnLanguage(label) }),
    };
  const text = t("measure.trouble.gone", { label: inOwnLanguage(label), source });
  return { brief: t("measure.trouble.goneBrief"), text };
}

/** What the row's slopes and areas are of or, without them, its stopwatch's time. */
function trialOf({ graph, stopwatch, recorder }: Gauges, sources: readonly string[]): Trial | undefined {
  const run = recorder.history.shown;
  const timed = sources.includes(STOPWATCH) ? stopwatch.span : undefined;
  const stretch = sources.some(isOfStretch) ? graph.stretch.value : undefined;
  const [from, to] = stretch ?? (timed && timed.run === run?.number ? [timed.from, timed.to] : [0, -1]);
  const samples = run?.samples.filter(({ time }) => time >= from && time <= to) ?? [];
  // A change in a pause has taken the place of the last sample before it.
  const [before, end] = samples.slice(-2);
  const [first, last] = [samples[0], end && sameScene(end.scene, before?.scene) ? end : before];
  return run && first && last && { run, first, last };
}

function valueThen(gauges: Gauges, run: Run, sample: Sample, source: string): number | undefined {
  if (source === TIME) return sample.time;
  const read = (reading: string): number | undefined => readingIn(run, sample, reading);
  return read(source) ?? setValues(gauges, sample.scene, read).find((each) => each.source === source)?.value;
}

/** Undefined if the part is gone, the value is hidden, the instrument is put away, or no stretch is selected. */
function valueNow(gauges: Gauges, source: string): number | undefined {
  const { graph, stopwatch, ruler, protractor, recorder, bench } = gauges;
  const parts = partsOfSource(source);
  if (parts) return valueOfAspect(graph.stretchOf(parts.reading, parts.across), parts.aspect);
  const stretch = graph.stretch.value;
  if (source === DURATION) return stretch && stretch[1] - stretch[0];
  if (source === STOPWATCH) return stopwatch.shown.value ? stopwatch.seconds() : undefined;
  if (source === RULER) return ruler.reading();
  if (source === PROTRACTOR) return protractor.reading();
  if (source === TIME) return bench.source.player.time(performance.now());
  return recorder.now(source) ?? setValues(gauges).find((each) => each.source === source)?.value;
}

/** A row is of one run. If it has a slope or a time from before a reset or a change, the rest is from then too. */
export function measure(gauges: Gauges, columns: readonly Filled[]): Measured {
  const { scene: sceneNow, run: runNow } = gauges.bench.source;
  const sources = columns.map(({ source }) => source);
  const trial = trialOf(gauges, sources);
  const at = (end: "first" | "last", source: string): number | undefined =>
    trial && valueThen(gauges, trial.run, trial[end], source);
  const mixed = sources.some(
    (source) => IS_SET.test(source) && !Object.is(at("first", source), at("last", source)),
  );
  const changed = trial !== undefined && !sameScene(trial.last.scene, sceneNow.value);
  const earlier = !mixed && trial !== undefined && (changed || trial.run.number !== runNow.value);
  const rowsRun = earlier ? trial.run.number : runNow.value;

  const valueOf = (source: string): number | undefined => {
    if (source === STOPWATCH && (gauges.stopwatch.span?.run ?? rowsRun) !== rowsRun) return undefined;
    if (source === STOPWATCH || isOfStretch(source)) return mixed ? undefined : valueNow(gauges, source);
    if (!earlier) return valueNow(gauges, source);
    // An instrument keeps no past, and reads the bench as it is now.
    if (source === RULER || source === PROTRACTOR) return changed ? undefined : valueNow(gauges, source);
    return at("last", source);
  };
  const values = columns.map(({ id, unit, source }) => {
    const quantity = quantityOf(gauges, source) ?? inScene(trial?.last.scene, source);
    const value = (valueOf(source) ?? NaN) * ((quantity && scaleFor(unit, quantity)) ?? NaN);
    return [id, Number.isFinite(value) ? tidy(value) : undefined] as const;
  });
  const scene = earlier ? trial.last.scene : sceneNow.value;
  return {
    values: new Map(values),
    scene,
    caveat: mixed ? "mixed" : earlier && changed ? "earlier" : undefined,
  };
}
