// What each tool says of a stretch, in words.
import { t } from "../../base/text";
import { formatQuantity } from "../../base/units";
import { formatShown } from "../../model/accuracy";
import { formatFixed, formatReading, hasArea } from "../numbers/format";
import type { Stretch } from "../numbers/stretch";
import type { Quantity } from "../readings/catalogue";
import { type Aspect, aspectOf, valueOfAspect } from "./aspects";
import type { Tool } from "./graph";

interface Figure {
  readonly word: string;
  readonly text: string;
  /** What a table's column would be filled from. */
  readonly of: Quantity;
  readonly known: boolean;
}

export interface Findings {
  /** The one that is recorded. */
  readonly main: Figure;
  readonly other?: Figure;
  readonly note: string;
}

export const withFit = (note: string, rSquared?: number): string =>
  rSquared === undefined
    ? note
    : `${note}, ${t("measure.plot.rSquared", { value: formatFixed(rSquared, 4) })}`;

const inFourDigits = (value: number, unit: string): string => formatQuantity(value, unit, 4);

/** Many cycles time a period better than a stopwatch's hundredths, and give a swing better than a ruler's millimetres. */
const FINER: Partial<Record<Aspect, (value: number, unit: string) => string>> = {
  period: inFourDigits,
  frequency: inFourDigits,
  amplitude: formatQuantity,
};

export function findingsOf(
  tool: Tool | "mean",
  stretch: Stretch,
  seconds: number,
  up: Quantity,
  across?: Quantity,
): Findings {
  const acrossUnit = across?.unit ?? "s";
  const figure = (word: string, aspect: Aspect): Figure => {
    const [of, value] = [aspectOf(up, aspect, across), valueOfAspect(stretch, aspect)];
    const usual = FINER[aspect] ?? formatReading;
    const text =
      value === undefined ? "–" : formatShown(stretch.series.of?.scene, of.source, value, of.unit, usual);
    return { word, text, of, known: value !== undefined };
  };
  const shown = (value?: number): string => formatReading(value, up.unit);
  const lacking = (why: string): string => (stretch.ys.length < 2 ? t("measure.graph.noValues") : why);

  if (tool === "mean") return { main: figure(t("measure.graph.meanValue"), "mean"), note: "" };
  if (tool === "parabola") {
    const isAcceleration = up.unit === "m" && !across;
    const main = figure(
      isAcceleration ? t("measure.graph.acceleration") : t("measure.graph.secondSlope"),
      "parabola",
    );
    const fit = stretch.parabola.value;
    if (!fit) return { main, note: lacking(t("measure.graph.noParabola")) };
    const slope = 2 * fit.a * (stretch.xs[0] ?? 0) + fit.b;
    const starts = formatReading(slope, aspectOf(up, "slope", across).unit);
    const { turn } = fit;
    const note =
      turn === undefined
        ? t("measure.graph.startsWith", { slope: starts })
        : t("measure.graph.turnsAt", {
            slope: starts,
            value: shown(fit.at(turn)),
            place: formatQuantity(turn, acrossUnit),
          });
    return { main, note: withFit(note, fit.rSquared) };
  }
  if (tool === "sine") {
    const [main, fit] = [figure(t("measure.graph.amplitude"), "amplitude"), stretch.sine.value];
    if (!fit) return { main, note: lacking(t("measure.graph.noSine")) };
    const note = t("measure.graph.swingsAbout", {
      middle: shown(fit.middle),
      period: inFourDigits(1 / (valueOfAspect(stretch, "frequency") ?? NaN), "s"),
    });
    return {
      main,
      other: figure(t("measure.graph.frequency"), "frequency"),
      note: withFit(note, fit.rSquared),
    };
  }
  if (tool === "period") {
    const [main, cycles] = [figure(t("measure.graph.period"), "period"), stretch.cycles.value];
    if (!cycles) return { main, note: lacking(t("measure.graph.noCycle")) };
    const frequency = stretch.measured("frequency", 1 / stretch.measured("period", cycles.period));
    const values = { count: cycles.count, frequency: inFourDigits(frequency, "Hz") };
    return { main, note: t(cycles.uneven ? "measure.graph.unevenCycles" : "measure.graph.cycles", values) };
  }

  const [slope, area] = [figure(t("measure.graph.slope"), "slope"), figure(t("measure.graph.area"), "area")];
  const summary = stretch.summary.value;
  const values = { mean: figure("", "mean").text, seconds: formatFixed(seconds, 3) };
  const still = !summary && lacking(t("measure.graph.noSpread"));
  if (tool === "area")
    return {
      main: area,
      other: summary?.bent ? undefined : slope,
      note:
        still ||
        t("measure.graph.meanAndPeak", {
          ...values,
          peak: figure("", (stretch.peak ?? 0) < 0 ? "min" : "max").text,
        }),
    };
  const note = still || t(summary?.bent ? "measure.graph.meanIfBent" : "measure.graph.mean", values);
  return { main: slope, other: hasArea(up.unit, acrossUnit) ? area : undefined, note };
}
