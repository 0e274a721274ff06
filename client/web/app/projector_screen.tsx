import { Maximize, Snowflake } from "lucide";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import { t } from "../base/text";
import { BenchSession } from "../board/bench_session";
import { Board } from "../board/board";
import { Clock } from "../board/panels/clock";
import { useQuestionsOnShow } from "../classroom/discussed";
import { Invitation } from "../classroom/invitation";
import { type PosedQuestion, quickQuestion } from "../classroom/posed_question";
import { QuestionSection, Responded } from "../classroom/question_section";
import { SpotlitPlot, showsPlot, spotlit } from "../classroom/spotlight";
import { ShownSpread } from "../classroom/spread";
import { Task } from "../classroom/task";
import type { Lesson } from "../model/lesson";
import { Words } from "../prose/prose";
import { Spotlight_On } from "../proto/classroom_pb";
import { Poll_Phase } from "../proto/plan_pb";
import { LiveOrReplay } from "../replay/live_or_replay";
import { viewerOf } from "../replay/viewer";
import { Button } from "../widgets/button";
import { Fitted } from "../widgets/fitted";
import { Icon } from "../widgets/icon";
import { LanguageChoice } from "../widgets/language";
import { QrCode } from "../widgets/qr_code";
import { benchFeatures } from "./bench_features";
import { LargeMeasures, measuresOn } from "./large_measures";
import "./projector_screen.css";

function Asked({ lesson, posed }: { lesson: Lesson; posed: PosedQuestion }): VNode {
  const { question, phase } = posed;
  const asking = phase === Poll_Phase.ASKING;
  return (
    <QuestionSection posed={posed}>
      {asking && question.choices.length > 0 && (
        <ul class="options">
          {question.choices.map((choice, index) => (
            <li key={index}>
              <Words inline text={inOwnLanguage(choice)} />
            </li>
          ))}
        </ul>
      )}
      {asking ? <Responded lesson={lesson} posed={posed} /> : <ShownSpread posed={posed} />}
    </QuestionSection>
  );
}

const showsCode = (lesson: Lesson): boolean =>
  spotlit(lesson) === Spotlight_On.CODE && !quickQuestion(lesson);

function Shown({ bench }: { bench: BenchSession }): VNode {
  const { lesson } = bench;
  const step = lesson.step.value;
  const quick = quickQuestion(lesson);
  const ofStep = useQuestionsOnShow(lesson);
  const questions = quick ? [quick] : ofStep;
  const asked = questions.map((posed) => <Asked key={posed.question.id} lesson={lesson} posed={posed} />);
  if (lesson.classroom.value?.ended) return <p class="whole farewell">{t("app.projector.ended")}</p>;
  if (showsCode(lesson)) {
    return (
      <div class="whole">
        <Invitation lesson={lesson} Qr={QrCode} />
        <p role="status">{t("classroom.studentsHere", { count: lesson.classroom.value?.students ?? 0 })}</p>
      </div>
    );
  }
  if ([Spotlight_On.POLL, Spotlight_On.CODE].includes(spotlit(lesson)) && asked.length > 0)
    return <Fitted class="whole">{asked}</Fitted>;
  const measured = !showsPlot(lesson) && measuresOn(bench) !== undefined;
  return (
    <div class={measured ? "showing measured" : "showing"}>
      <div class="stage">
        {showsPlot(lesson) ? (
          <SpotlitPlot lesson={lesson} />
        ) : (
          <>
            {bench.all("bars").map((Bar, index) => (
              <Bar key={index} />
            ))}
            <Board bench={bench} />
          </>
        )}
      </div>
      {(step ?? quick) && (
        <Fitted class="aside">
          {/* Once the answers are up, the class has no more need of the instructions. */}
          {!quick && questions.every(({ phase }) => phase === Poll_Phase.ASKING) && <Task lesson={lesson} />}
          {asked}
        </Fitted>
      )}
      {measured && <LargeMeasures bench={bench} />}
    </div>
  );
}

function BesideReplay({ bench }: { bench: BenchSession }): VNode | null {
  if (!measuresOn(bench)) return null;
  return (
    <div class="projector">
      <LargeMeasures bench={bench} />
    </div>
  );
}

/** For the whole room to read. It has no names, and no answer before the teacher reveals it. */
export function ProjectorScreen({ lesson }: { lesson: Lesson }): VNode {
  const bench = useMemo(() => new BenchSession(lesson, lesson.live, benchFeatures()), [lesson]);
  const quick = quickQuestion(lesson);
  return (
    <div class="beside-quick">
      <LiveOrReplay live={bench} BesideReplay={BesideReplay}>
        <Projection bench={bench} />
      </LiveOrReplay>
      {quick && viewerOf(lesson).open.value && (
        <div class="projector">
          <Fitted class="aside">
            <Asked lesson={lesson} posed={quick} />
          </Fitted>
        </div>
      )}
    </div>
  );
}

function Projection({ bench }: { bench: BenchSession }): VNode {
  const { lesson } = bench;
  const { frozen, locked, ended } = lesson.classroom.value ?? {};
  const { title } = lesson;
  useEffect(() => {
    document.title = t("app.projector.tabTitle", { title });
  });
  return (
    <div class="projector">
      <header>
        <h1>
          {lesson.bench.value > 0 && !showsPlot(lesson)
            ? t("app.projector.groupsBench", { group: lesson.bench.value })
            : title}
        </h1>
        {frozen && (
          <strong class="frozen">
            <Icon of={Snowflake} /> {t("app.projector.frozen")}
          </strong>
        )}
        {spotlit(lesson) === Spotlight_On.BENCH && !ended && <Clock source={lesson.live} />}
        {!showsCode(lesson) && !locked && !ended && <Invitation lesson={lesson} Qr={QrCode} />}
        <LanguageChoice />
        {document.fullscreenEnabled && (
          <Button
            look="icon"
            icon={Maximize}
            label={t("app.projector.fullScreen")}
            onClick={() => document.documentElement.requestFullscreen()}
          />
        )}
      </header>
      <main>
        <Shown bench={bench} />
      </main>
    </div>
  );
}
