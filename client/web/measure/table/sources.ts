// What a column can be filled from: readings, a part's set values, instruments and the graph.
import { kindOf } from "../../equipment/catalogue";
import type { Lesson } from "../../model/lesson";
import { GRAVITY, namesOf } from "../../rules/names";
import type { Kit } from "../kit";
import { AREA_UNITS, unitPer } from "../numbers/format";
import { BENCH, type Quantity } from "../readings/catalogue";

interface Source extends Quantity {
  now(): number | undefined;
}

const DEFAULT_GRAVITY = 9.81;

export const slopeOf = ({ source, group, name, unit }: Quantity): Quantity => ({
  source: `${source}.slope`,
  group,
  name: `slope of ${name}`,
  unit: unitPer(unit, "s"),
});

const meanOf = ({ source, group, name, unit }: Quantity): Quantity => ({
  source: `${source}.mean`,
  group,
  name: `mean ${name}`,
  unit,
});

/** None, if it would mean nothing. */
export function areaOf({ source, group, name, unit }: Quantity): Quantity[] {
  const areaUnit = AREA_UNITS[unit];
  return areaUnit ? [{ source: `${source}.area`, group, name: `area under ${name}`, unit: areaUnit }] : [];
}

function setValues({ scene, rules }: Lesson): Source[] {
  return (scene.value?.equipment ?? []).flatMap((piece) => {
    const spec = piece.kind.value;
    return kindOf(piece)
      .fields(spec)
      .flatMap((field) => {
        if (!("get" in field) || namesOf(piece, field).some((name) => rules.value.hides(name))) return [];
        const name = field.label.replace(/ \(.*/, "").toLowerCase();
        const source = `${piece.id}.set.${field.paths.join()}`;
        return { source, group: piece.id, name, unit: field.unit, now: () => field.get(spec) };
      });
  });
}

function others({ bench: { lesson }, graph, stopwatch, ruler, protractor }: Kit): Source[] {
  const source = (key: string, group: string, name: string, unit: string, now: Source["now"]): Source => ({
    source: `.${key}`,
    group,
    name,
    unit,
    now,
  });
  const duration = ([from, to]: readonly [number, number]): number => to - from;
  return [
    source("stopwatch", "Stopwatch", "time", "s", () =>
      stopwatch.shown.value ? stopwatch.seconds() : undefined,
    ),
    source("ruler", "Ruler", "reading", "m", () => ruler.reading()),
    source("protractor", "Protractor", "angle", "°", () => protractor.reading()),
    source(
      "duration",
      "Graph",
      "length of the stretch",
      "s",
      () => graph.stretch.value && duration(graph.stretch.value),
    ),
    ...setValues(lesson),
    source("time", BENCH, "time", "s", () => lesson.player.time(performance.now())),
    ...(lesson.rules.value.hides(GRAVITY)
      ? []
      : [source("gravity", BENCH, "g", "m/s²", () => lesson.scene.value?.gravity ?? DEFAULT_GRAVITY)]),
  ];
}

export function offeredSources(kit: Kit): Quantity[] {
  const stretches = kit.graph.quantities.value.flatMap((quantity) => [
    slopeOf(quantity),
    meanOf(quantity),
    ...areaOf(quantity),
  ]);
  return [...stretches, ...kit.recorder.readings.value, ...others(kit)];
}

/** Undefined if the part is gone, the value is hidden, the instrument is put away, or no stretch is selected. */
export function valueOf(kit: Kit, source: string): number | undefined {
  const [, reading, aspect] = /^([^.]*\.[^.]+)\.(slope|mean|area)$/.exec(source) ?? [];
  if (reading === undefined)
    return (
      kit.recorder.now(source) ??
      others(kit)
        .find((each) => each.source === source)
        ?.now()
    );
  const summary = kit.graph.summary(reading);
  return aspect === "slope" ? summary?.line.slope : aspect === "mean" ? summary?.mean : summary?.area;
}
