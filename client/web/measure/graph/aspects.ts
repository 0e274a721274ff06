// The numbers that a stretch of the graph gives, as sources for a table: "cart.vx.slope" against time, and
// "spring.force.slope@spring.stretch" against another reading. Tables store them, so they never change.
import { t } from "../../base/text";
import { unitPer, unitPerSquare, unitTimes } from "../numbers/format";
import { extent } from "../numbers/series";
import type { Stretch } from "../numbers/stretch";
import { type Quantity, labelOf } from "../readings/catalogue";

const same = (unit: string): string => unit;

/** A unit follows from those of the graph's two axes. */
const ASPECTS = {
  slope: { name: "measure.source.slope", unit: unitPer, of: ({ summary }) => summary.value?.line.slope },
  area: { name: "measure.source.area", unit: unitTimes, of: ({ summary }) => summary.value?.area },
  parabola: {
    name: "measure.source.parabola",
    unit: unitPerSquare,
    of: ({ parabola }) => parabola.value && 2 * parabola.value.a,
  },
  mean: { name: "measure.source.mean", unit: same, of: ({ summary }) => summary.value?.mean },
  change: {
    name: "measure.source.change",
    unit: same,
    of: ({ ys }) => (ys[ys.length - 1] ?? NaN) - (ys[0] ?? NaN),
  },
  max: { name: "measure.source.max", unit: same, of: ({ ys }) => extent(ys)[1] },
  min: { name: "measure.source.min", unit: same, of: ({ ys }) => extent(ys)[0] },
  amplitude: { name: "measure.source.amplitude", unit: same, of: ({ sine }) => sine.value?.amplitude },
  frequency: {
    name: "measure.source.frequency",
    unit: () => "Hz",
    // It must not give away a period that has an error.
    of: (stretch) => stretch.sine.value && 1 / stretch.measured("period", stretch.sine.value.period),
  },
  period: { name: "measure.source.period", unit: () => "s", of: ({ cycles }) => cycles.value?.period },
} as const satisfies Record<
  string,
  { name: string; unit: (up: string, across: string) => string; of: (stretch: Stretch) => number | undefined }
>;

export type Aspect = keyof typeof ASPECTS;

const ALL = Object.keys(ASPECTS) as Aspect[];
/** The others mean nothing against another reading, or the same as against time. */
const AGAINST_ANY: readonly Aspect[] = ["slope", "area", "parabola"];
/** A reading has a dot of its own, so "gate.period" is none of these. Nor is "driver.set.frequency". */
const SOURCE = new RegExp(`^([^.=]*\\.(?!set\\.)[^@]+)\\.(${ALL.join("|")})(?:@(.+))?$`);

export function partsOfSource(
  source: string,
): { reading: string; aspect: Aspect; across?: string } | undefined {
  const [, reading, name, across] = SOURCE.exec(source) ?? [];
  const aspect = (across === undefined ? ALL : AGAINST_ANY).find((each) => each === name);
  return reading !== undefined && aspect ? { reading, aspect, across } : undefined;
}

export function aspectOf(reading: Quantity, aspect: Aspect, across?: Quantity): Quantity {
  const name = t(ASPECTS[aspect].name, { name: reading.name });
  const other = across && (across.group === reading.group ? across.name : labelOf(across));
  return {
    source: `${reading.source}.${aspect}${across ? `@${across.source}` : ""}`,
    group: reading.group,
    name: other === undefined ? name : t("measure.source.against", { name, other }),
    unit: ASPECTS[aspect].unit(reading.unit, across?.unit ?? "s"),
  };
}

export const aspectsOf = (reading: Quantity, across?: Quantity): Quantity[] =>
  (across ? AGAINST_ANY : ALL).map((aspect) => aspectOf(reading, aspect, across));

export function valueOfAspect(stretch: Stretch | undefined, aspect: Aspect): number | undefined {
  const value = stretch && ASPECTS[aspect].of(stretch);
  return value !== undefined && Number.isFinite(value) ? stretch?.measured(aspect, value) : undefined;
}
