import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { wording } from "../../base/language";
import { t } from "../../base/text";
import { keptAxes } from "../../measure/kept_kit";
import { PlotDownload } from "../../measure/pictures/buttons";
import { drawFigure } from "../../measure/pictures/figure";
import { plotFigure } from "../../measure/pictures/figures";
import { axesIn } from "../../measure/table/axes";
import {
  AxisChoice,
  FitChoice,
  Means,
  PlotInWords,
  type PointsProps,
  analyse,
} from "../../measure/table/plot";
import { type AxisChoices, axisLabel } from "../../measure/table/plot_axes";
import type { Lesson } from "../../model/lesson";
import type { Report } from "../../proto/homework_pb";
import { Fold } from "../../widgets/section";
import type { Experiment } from "./experiments";

/** The legend is left as text, which prints sharper and can be read aloud. */
function Plot(plot: PointsProps): VNode {
  const { rows, up, across, fit } = plot;
  const ref = useRef<HTMLDivElement>(null);
  const figure = plotFigure(plot);
  const analysis = analyse(plot);
  const { xs, x, y, repeats } = analysis;
  useEffect(() => {
    void drawFigure({ ...figure, keys: [] }).then((canvas) => ref.current?.replaceChildren(canvas));
  }, [JSON.stringify([rows, up, across, fit]), wording.value]);
  return (
    <>
      <PlotInWords {...analysis} />
      <figure>
        <div
          ref={ref}
          role="img"
          aria-label={t("measure.plot.points", {
            count: xs.length,
            up: axisLabel(up),
            across: axisLabel(across),
          })}
        />
        <figcaption>
          {figure.keys.map(({ text }, index) => (
            <p key={index}>{text}</p>
          ))}
        </figcaption>
      </figure>
      {repeats.length > 0 && <Means repeats={repeats} x={x.label} y={y.label} open />}
    </>
  );
}

interface GraphProps {
  lesson: Lesson;
  report: Report;
  experiment: Experiment;
}

/** A student's choice of axes is known only to their own tab. Anybody else starts from the plan's. */
export function ExperimentsGraph({ lesson, report, experiment }: GraphProps): VNode | null {
  const { steps, rows, columns } = experiment;
  const [chosen, setChosen] = useState<AxisChoices>(() => {
    const kept = lesson.isTeacher.peek() ? {} : keptAxes(lesson, report.bench);
    return (steps.length > 0 ? steps.map(({ id }) => id) : [0]).flatMap((id) => kept[id] ?? []).pop() ?? {};
  });
  const axes =
    report.table &&
    axesIn(steps[steps.length - 1], { ...report.table, columns: [...columns], rows: [...rows] }, chosen);
  if (!axes) return null;
  const choose = (more: AxisChoices): void => setChosen({ ...chosen, ...more });
  return (
    <>
      {analyse({ rows, ...axes }).xs.length > 0 && <Plot rows={rows} {...axes} />}
      <div class="unprinted">
        <Fold title={t("marks.report.changeGraph")}>
          <AxisChoice columns={columns} choose={choose} side="up" axis={axes.up} />
          <AxisChoice columns={columns} choose={choose} side="across" axis={axes.across} />
          <FitChoice fit={axes.fit} choose={choose} />
          <PlotDownload lesson={lesson} name={`${lesson.title} · ${report.name}`} rows={rows} {...axes} />
        </Fold>
      </div>
    </>
  );
}
