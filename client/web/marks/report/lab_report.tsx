import type { VNode } from "preact";
import { inOwnLanguage } from "../../base/library_text";
import { formatDate, t } from "../../base/text";
import { inWords } from "../../model/dates";
import { QuestionText } from "../../classroom/question_text";
import type { Lesson } from "../../model/lesson";
import { questionsOf } from "../../model/questions";
import type { Paper_Entry, Report } from "../../proto/homework_pb";
import type { Question } from "../../proto/plan_pb";
import { Given } from "../given";
import { listed, mostPointsOf } from "../sheet";
import { Apparatus } from "./apparatus";
import { type Experiment, experimentsIn } from "./experiments";
import { ExperimentsGraph } from "./graph";
import { Measurements } from "./measurements";

interface ReportProps {
  lesson: Lesson;
  report: Report;
  withMarks: boolean;
}

/** That of the last answer, so that a report printed a week later still dates the work. */
function dateOf({ paper }: Report): Date {
  const times = [paper?.standing?.handedIn, ...(paper?.entries.map(({ answered }) => answered) ?? [])];
  const latest = Math.max(0, ...times.map((time) => Number(time ?? 0)));
  return latest > 0 ? new Date(1000 * latest) : new Date();
}

function Heading({ lesson, report, withMarks }: ReportProps): VNode {
  const { standing, comment } = report.paper ?? {};
  const { handedIn, late, points, outOf = 0, mark } = standing ?? {};
  const facts = [
    [t("marks.report.name"), report.name],
    [t("marks.report.class"), report.className],
    [t("marks.report.date"), formatDate(dateOf(report), { dateStyle: "long" })],
    [
      t("marks.report.handedIn"),
      handedIn ? listed([inWords(handedIn), late && t("classroom.homework.late")]) : "",
    ],
    [
      t("marks.points"),
      withMarks && points !== undefined ? t("classroom.paper.points", { points, most: outOf }) : "",
    ],
    [t("marks.mark"), withMarks ? mark : ""],
  ];
  return (
    <header>
      <p class="quiet">{t("measure.report")}</p>
      <h1>{lesson.title}</h1>
      <dl>
        {facts.map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt>{name}</dt>
                <dd dir="auto">{value}</dd>
              </div>
            ),
        )}
      </dl>
      {withMarks && comment && <Remark text={comment} />}
    </header>
  );
}

const Remark = ({ text }: { text: string }): VNode => (
  <p class="remark prose">
    <b>{t("marks.report.comment")}</b> <bdi>{text}</bdi>
  </p>
);

function Answered({
  question,
  entry,
  most,
}: {
  question?: Question;
  entry?: Paper_Entry;
  most?: number;
}): VNode {
  return (
    <div class="answered">
      {question && <QuestionText text={question.text} />}
      <Given question={question} entry={entry} />
      {most !== undefined && most > 0 && entry?.points !== undefined && (
        <p class="awarded">{t("classroom.paper.points", { points: entry.points, most })}</p>
      )}
      {most !== undefined && entry?.comment && <Remark text={entry.comment} />}
    </div>
  );
}

function StepSection({
  place,
  experiments,
  ...props
}: ReportProps & { place: number; experiments: readonly Experiment[] }): VNode | null {
  const { lesson, report, withMarks } = props;
  const step = report.plan?.steps[place];
  const snapshot = report.apparatus.find((each) => each.step === place)?.snapshot;
  const entryOf = (id?: number): Paper_Entry | undefined =>
    report.paper?.entries.find(({ question }) => question === id);
  const [puzzle, questions] = [entryOf(step?.id), questionsOf(step)];
  // A step that the class skipped is sent empty.
  if (!step?.title && !step?.task && !snapshot && experiments.length + questions.length === 0) return null;
  // The report has no solutions, so only the paper tells a question that has one from a vote.
  const mostOf = (question: Question): number => {
    const entry = entryOf(question.id);
    return mostPointsOf({ ...question, solution: entry?.solution });
  };
  return (
    <section>
      <div class="set-up">
        {step && (
          <h2>
            {place + 1}. {inOwnLanguage(step.title)}
          </h2>
        )}
        {step?.task && <QuestionText text={step.task} />}
        {snapshot && <Apparatus snapshot={snapshot} />}
      </div>
      {experiments.map((experiment, index) => (
        <div key={index}>
          <Measurements report={report} experiment={experiment} />
          <ExperimentsGraph lesson={lesson} report={report} experiment={experiment} />
        </div>
      ))}
      {puzzle && <Answered entry={puzzle} most={withMarks ? 1 : undefined} />}
      {questions.map((question) => (
        <Answered
          key={question.id}
          question={question}
          entry={entryOf(question.id)}
          most={withMarks ? mostOf(question) : undefined}
        />
      ))}
    </section>
  );
}

/** Light in either theme, as it is printed. */
export function LabReport(props: ReportProps): VNode {
  const experiments = experimentsIn(props.report);
  const places = Math.max(props.report.plan?.steps.length ?? 0, 1);
  return (
    <article class="lab-report daylight">
      <Heading {...props} />
      {Array.from({ length: places }, (_, place) => (
        <StepSection
          key={place}
          {...props}
          place={place}
          experiments={experiments.filter((each) => each.place === place)}
        />
      ))}
    </article>
  );
}
