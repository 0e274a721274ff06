// The interval that the page offers, so that nobody has to drag for it.
import type { Step } from "../../proto/plan_pb";
import {
  type Finder,
  bump,
  curved,
  firstCycles,
  lastCycles,
  steady,
  straight,
  whole,
} from "../numbers/intervals";
import { type Range, SAME_TIME } from "../numbers/series";
import { takesImpacts } from "../readings/catalogue";
import { type Run, seriesOf } from "../readings/history";
import { type Aspect, partsOfSource } from "./aspects";

export interface Wanted {
  readonly reading: string;
  readonly aspect: Aspect;
  readonly across?: string;
}

/** The fussiest first, which decides for a row that takes several. */
const FINDERS: Partial<Record<Aspect, Finder>> = {
  period: firstCycles,
  frequency: firstCycles,
  amplitude: lastCycles,
  parabola: curved,
  slope: straight,
  mean: steady,
};

function finderFor({ reading, aspect, across }: Wanted): Finder {
  if (across) return whole;
  return aspect === "area" && takesImpacts(reading) ? bump : (FINDERS[aspect] ?? whole);
}

/** What a step's columns take from an interval. */
export const wantedBy = (step?: Step): Wanted[] =>
  (step?.columns ?? []).flatMap(({ source }) => partsOfSource(source) ?? []);

/** The step's own, once the run has got that far, or else the one that suits what is wanted. */
export function suggest(
  run: Run | undefined,
  step: Step | undefined,
  wanted: readonly Wanted[],
): Range | undefined {
  const last = run?.samples[run.samples.length - 1];
  const given = step?.display?.suggest;
  if (!last) return undefined;
  if (given) return last.time < given.to - SAME_TIME ? undefined : [given.from, given.to];
  const order = [bump, ...Object.values(FINDERS), whole];
  const [first] = [...wanted].sort((a, b) => order.indexOf(finderFor(a)) - order.indexOf(finderFor(b)));
  return first && finderFor(first)(seriesOf(run, first.reading, true));
}
