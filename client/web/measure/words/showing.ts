import { t } from "../../base/text";
import { showGraphWords } from "../../widgets/words_dialog";
import type { GraphLine } from "../graph/graph";
import type { Kit } from "../kit";
import { formatFixed, formatSignificant } from "../numbers/format";
import { type Series, pairsOf, within } from "../numbers/series";
import { labelOf } from "../readings/catalogue";
import { type Variable, curveWords, sampled } from "./curve_words";

interface Column {
  readonly name: string;
  readonly series: Series;
  readonly format: (value?: number | null) => string;
}

/** As many as can be listened to. The graph's cursor reads every sample. */
const MOST_ROWS = 21;
const seconds = (time: number): string => `${formatFixed(time, 3)} s`;

/** What is in view, so zooming in gives a finer table. */
export function showGraph({ graph, recorder }: Kit): void {
  const inView = ({ quantity, series }: GraphLine): Column => ({
    name: labelOf(quantity),
    series: within(series, graph.range.peek()),
    format: (value?: number | null): string => recorder.format(quantity.source, value, quantity.unit),
  });
  const lines = graph.lines.peek().map(inView);
  const [across] = [graph.acrossLine.peek() ?? []].flat().map(inView);
  const time = { name: t("measure.source.time"), format: seconds };
  const summary = lines.map((line) => {
    const { xs, ys } = pairsOf(line.series, across?.series);
    return curveWords({ ...(across ?? time), values: xs }, { ...line, values: ys });
  });
  const columns = across ? [across, ...lines] : lines;
  const samples = [...(columns[0]?.series.times ?? []).entries()].filter(([place]) =>
    columns.some(({ series }) => series.values[place] !== null),
  );
  const rows = sampled(samples, MOST_ROWS).map(([place, at]) => [
    seconds(at),
    ...columns.map(({ series, format }) => format(series.values[place])),
  ]);
  if (rows.length < samples.length)
    summary.push(t("measure.words.sampled", { shown: rows.length, count: samples.length }));
  showGraphWords(t("measure.words.graph"), {
    summary,
    headings: [time, ...columns].map(({ name }) => name),
    rows,
  });
}

/** `fit` is what the plot says of its fitted line, if it has one. */
export function showPlot(
  across: Omit<Variable, "format">,
  up: Omit<Variable, "format">,
  fit: string[],
): void {
  const format = (value: number): string => formatSignificant(value, 4);
  showGraphWords(t("measure.words.plot"), {
    summary: [
      curveWords({ ...across, format }, { ...up, format }),
      ...fit,
      t("measure.words.recorded", { count: up.values.length }),
    ],
    headings: [across.name, up.name],
    rows: across.values.map((x, index) => [format(x), format(up.values[index] ?? NaN)]),
  });
}
