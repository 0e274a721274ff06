// The figure of each kind of graph, with what the panel says beside it as its legend.
import { t } from "../../base/text";
import { download } from "../../widgets/download";
import { findingsOf } from "../graph/findings";
import type { GraphLine } from "../graph/graph";
import { DASHES, Lines, areApart } from "../graph/graph_charts";
import type { Kit } from "../kit";
import { formatFixed, heading } from "../numbers/format";
import { labelOf } from "../readings/catalogue";
import { Points, type PointsProps, analyse } from "../table/plot";
import { FITS } from "../table/plot_fits";
import { type Figure, type Key, drawFigure } from "./figure";

const FITTED: Key["sign"] = { colour: ({ ink }) => ink, dash: [6, 4], width: 1.5 };

function findingKeys({ graph }: Kit, { quantity }: GraphLine): Key[] {
  const [range, across] = [graph.stretch.value, graph.across.value];
  const stretch = graph.stretchOf(quantity.source, across?.source);
  if (!range || !stretch) return [];
  const tool = graph.toolFor(quantity);
  const { main, other, note } = findingsOf(tool, stretch, range[1] - range[0], quantity, across);
  const findings = [main, other].flatMap((each) => (each ? `${each.word} ${each.text}` : [])).join("; ");
  const [from = "", to = ""] = range.map((time) => formatFixed(time, 3));
  const text = t("measure.picture.stretch", { label: labelOf(quantity), from, to, findings });
  return [
    { text, sign: main.known && tool !== "area" ? FITTED : undefined },
    ...(note ? [{ text: note }] : []),
  ];
}

export function graphFigure(kit: Kit): Figure {
  const { graph, recorder } = kit;
  const lines = graph.lines.value;
  const nameOf = ({ quantity }: GraphLine): string => heading(labelOf(quantity), quantity.unit);
  const keys = lines.map((line, index): Key => ({
    text: nameOf(line),
    sign: { colour: ({ traces }) => traces[index], dash: graph.stacked.value ? [] : DASHES[index] },
  }));
  if (recorder.history.previous)
    keys.push({
      text: t("measure.picture.earlierRun"),
      sign: { colour: ({ traces }) => traces[0], width: 1.25, alpha: 0.4 },
    });
  if (graph.match.value)
    keys.push({
      text: t("measure.picture.toMatch"),
      sign: { colour: ({ ink }) => ink, width: 10, alpha: 0.25 },
    });
  const charts =
    areApart(graph) || lines.length === 0
      ? lines.map((line, index) => ({
          chart: <Lines kit={kit} lines={[line]} stacked={index === lines.length - 1 ? "lowest" : "upper"} />,
          caption: nameOf(line),
        }))
      : [{ chart: <Lines kit={kit} lines={lines} /> }];
  return { charts, keys: [...keys, ...lines.flatMap((line) => findingKeys(kit, line))] };
}

export function plotFigure(plot: PointsProps): Figure {
  const analysis = analyse(plot);
  const { xs, fitted, repeats } = analysis;
  const keys: Key[] = [
    {
      text: t("measure.picture.rows", { count: xs.length }),
      sign: { colour: ({ accent }) => accent, dot: true },
    },
  ];
  if (repeats.some(({ error }) => error > 0)) keys.push({ text: t("measure.picture.means") });
  if (fitted) {
    const text = `${fitted.word} ${fitted.figure}`;
    keys.push(fitted.at ? { text: `${t(FITS[plot.fit].title)} · ${text}`, sign: FITTED } : { text }, {
      text: fitted.note,
    });
  }
  return { charts: [{ chart: <Points {...analysis} /> }], keys };
}

export async function downloadFigure(name: string, figure: Figure): Promise<void> {
  const canvas = await drawFigure(figure);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new TypeError("The canvas gave no picture.");
  download(name, "png", png, "image/png");
}
