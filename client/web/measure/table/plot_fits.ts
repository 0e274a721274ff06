// What can be drawn through a table's points, and what it tells.
import { t } from "../../base/text";
import { withUnit } from "../../base/units";
import { withFit } from "../graph/findings";
import { fitParabola, fitSine } from "../numbers/curves";
import { fitLine, sum } from "../numbers/fit";
import { formatEstimate, formatSignificant, unitPer, unitPerSquare } from "../numbers/format";
import { repeatsIn } from "../numbers/repeats";
import { extent } from "../numbers/series";

export interface Fitted {
  readonly at?: (x: number) => number;
  readonly word: string;
  readonly figure: string;
  readonly note: string;
}

type Fitting = (
  xs: readonly number[],
  ys: readonly number[],
  across: string,
  up: string,
) => Fitted | undefined;

const shown = (value: number, unit: string): string => withUnit(formatSignificant(value), unit);

const line: Fitting = (xs, ys, across, up) => {
  const fit = fitLine(xs, ys);
  return (
    fit && {
      at: (x) => fit.intercept + fit.slope * x,
      word: t("measure.graph.slope"),
      figure: withUnit(formatEstimate(fit.slope, fit.slopeError), unitPer(up, across)),
      note: withFit(t("measure.plot.intercept", { value: shown(fit.intercept, up) }), fit.rSquared),
    }
  );
};

const parabola: Fitting = (xs, ys, across, up) => {
  const fit = fitParabola(xs, ys);
  if (!fit) return undefined;
  const { at, a, b, c, turn, rSquared } = fit;
  const terms = withFit(
    t("measure.plot.otherTerms", { b: shown(b, unitPer(up, across)), c: shown(c, up) }),
    rSquared,
  );
  const top =
    turn !== undefined && t("measure.plot.turn", { value: shown(at(turn), up), place: shown(turn, across) });
  return {
    at,
    word: t("measure.plot.squareTerm"),
    figure: shown(a, unitPerSquare(up, across)),
    note: top ? `${terms}. ${top}` : terms,
  };
};

const sine: Fitting = (xs, ys, across, up) => {
  const fit = fitSine(xs, ys);
  if (!fit) return undefined;
  const note = t("measure.graph.swingsAbout", {
    middle: shown(fit.middle, up),
    period: shown(fit.period, across),
  });
  return {
    at: fit.at,
    word: t("measure.graph.amplitude"),
    figure: shown(fit.amplitude, up),
    note: withFit(note, fit.rSquared),
  };
};

/** For a curve with no simple formula, such as a resonance. */
const none: Fitting = (xs, ys, across, up) => {
  const [repeat] = repeatsIn(xs, ys);
  // The highest of mere repeats is only the luckiest.
  if (repeat?.count === xs.length) {
    const note = t("measure.plot.meanOfRepeats", { count: repeat.count, error: shown(repeat.error, up) });
    return { word: t("measure.graph.meanValue"), figure: shown(repeat.mean, up), note };
  }
  const [, highest] = extent(ys);
  const place = xs[ys.indexOf(highest)];
  if (place === undefined) return undefined;
  const note = t("measure.plot.highestAt", {
    place: shown(place, across),
    mean: shown(sum(ys) / ys.length, up),
  });
  return { word: t("measure.plot.highest"), figure: shown(highest, up), note };
};

export const FITS = {
  line: { of: line, choice: "measure.plot.aLine", title: "measure.plot.fit", needs: "measure.plot.noLine" },
  parabola: {
    of: parabola,
    choice: "measure.plot.aParabola",
    title: "measure.plot.parabolaFit",
    needs: "measure.plot.noParabola",
  },
  sine: {
    of: sine,
    choice: "measure.plot.aSine",
    title: "measure.plot.sineFit",
    needs: "measure.plot.noSine",
  },
  none: {
    of: none,
    choice: "measure.plot.noFit",
    title: "measure.plot.plainPoints",
    needs: "measure.plot.noPoints",
  },
} as const;

export type FitName = keyof typeof FITS;

export const FIT_NAMES = Object.keys(FITS) as FitName[];

/** As a step's display and the spotlight name it. */
export const fitSwitch = (fit: FitName): string => `fit_${fit}`;

export const fitAmong = (switches: readonly string[] = []): FitName | undefined =>
  FIT_NAMES.find((fit) => switches.includes(fitSwitch(fit)));
