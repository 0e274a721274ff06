import {
  ChartScatter,
  ChevronLeft,
  ChevronRight,
  Cog,
  DoorOpen,
  LayoutGrid,
  LifeBuoy,
  Presentation,
  Table2,
} from "lucide";
import type { VNode } from "preact";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import { benchName, groupAt, groupsOf, membersOf } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import { openOver } from "../../model/opened";
import { Spotlight_On } from "../../proto/classroom_pb";
import { Button } from "../../widgets/button";
import { People } from "../../widgets/people";
import { quickQuestion } from "../posed_question";
import { Responded } from "../question_section";
import { turnSpotlight } from "../spotlight";
import { goToStep, isStepForAll, stepCount, stepNumber, stepOfAll } from "../steps";
import { gather } from "./gathering";
import { type Lead, groupsSetThePace, questionInTurn } from "./leading";
import { Overview } from "./overview";
import { Results } from "./results";
import { SendBack } from "./send_back";
import "../../board/strip.css";
import "./teachers_bar.css";

function Views({ bench: { lesson, cover } }: { bench: BenchSession }): VNode {
  const asking = groupsOf(lesson).filter(({ wantsHelp }) => wantsHelp).length;
  const views = [
    { label: t("classroom.view.bench"), icon: Cog, View: undefined },
    { label: t("classroom.view.groups"), icon: LayoutGrid, View: Overview },
    { label: t("classroom.view.results"), icon: ChartScatter, View: Results },
  ];
  return (
    <div class="views" role="group" aria-label={t("classroom.view.title")}>
      {views.map(({ label, icon, View }) => (
        <Button
          key={label}
          look="tab"
          icon={icon}
          label={label}
          pressed={cover.value === View}
          onClick={() => (cover.value = View)}
        />
      ))}
      <span role="status">
        {asking > 0 && (
          <span
            class="asking-count"
            role="img"
            aria-label={t("classroom.help.groupsAsking", { count: asking })}
          >
            {asking}
          </span>
        )}
      </span>
    </div>
  );
}

const MarksButton = (): VNode => (
  <Button
    look="tab"
    icon={Table2}
    label={t("classroom.view.marks")}
    onClick={() => openOver({ marks: true })}
  />
);

interface BarProps {
  bench: BenchSession;
  lead: Lead;
}

function Steps({ bench: { lesson, panel }, lead }: BarProps): VNode {
  const step = stepNumber(lesson);
  const posed = questionInTurn(lesson);
  // A quick question's buttons have the same names, and are about another question.
  const move = quickQuestion(lesson) ? undefined : lead.move;
  const frozen = lesson.classroom.value?.frozen;
  if (groupsSetThePace(lesson) && !move)
    return <p class="stepper grow quiet">{t("classroom.steps.selfPaced")}</p>;
  return (
    <div class="stepper grow" role="group" aria-label={t("classroom.steps.title")}>
      <Button
        look="icon"
        icon={ChevronLeft}
        label={t("classroom.steps.previous")}
        disabled={step === 0}
        onClick={() => goToStep(lesson, step - 1)}
      />
      <button
        type="button"
        class="grow at"
        title={t("classroom.steps.showTask")}
        onClick={() => (panel.value = "lesson")}
      >
        <small class="quiet">
          {stepOfAll(lesson)}
          {posed && <Responded lesson={lesson} posed={posed} />}
        </small>
        <strong>{inOwnLanguage(lesson.step.value?.title ?? "")}</strong>
      </button>
      {move?.id !== "next" && step + 1 < stepCount(lesson) && (
        <Button
          look="icon"
          icon={ChevronRight}
          label={t("classroom.steps.next")}
          onClick={() => goToStep(lesson, step + 1)}
        />
      )}
      {move && (
        <Button look={frozen ? "plain" : "leading"} icon={move.icon} label={move.label} onClick={move.act} />
      )}
    </div>
  );
}

/** Whose bench this is, and whether the class is here too. */
function Whereabouts({ lesson }: { lesson: Lesson }): VNode | null {
  const bench = lesson.bench.value;
  const stage = lesson.classroom.value?.stage;
  const bring = async (): Promise<void> => {
    await gather(lesson, bench);
    await turnSpotlight(lesson, { on: Spotlight_On.BENCH });
  };
  if (bench === 0 && isStepForAll(lesson) && stage === 0) return null;
  return (
    <div class="strip">
      <div class="grow names">
        <strong>{benchName(bench)}</strong>
        {stage === bench && <span>{t("classroom.gathering.here")}</span>}
        {stage !== bench && bench > 0 && (
          <People label={t("classroom.people.atBench")} seats={membersOf(lesson, bench)} />
        )}
      </div>
      {groupAt(lesson, bench)?.wantsHelp && (
        <Button
          icon={LifeBuoy}
          label={t("classroom.help.given")}
          onClick={() => lesson.command({ case: "askForHelp", value: { on: false, bench } })}
        />
      )}
      {stage === bench ? (
        <SendBack lesson={lesson} />
      ) : (
        <Button icon={Presentation} label={t("classroom.gathering.bring")} onClick={bring} />
      )}
    </div>
  );
}

export function TeachersBar({ bench, lead }: BarProps): VNode {
  const { lesson, cover } = bench;
  const grouped = groupsOf(lesson).length > 0;
  if (lesson.classroom.value?.ended) {
    return (
      <div class="strip wraps">
        {grouped && <Views bench={bench} />}
        <MarksButton />
        <p class="grow">{t("classroom.door.ended")}</p>
        <Button
          look="leading"
          icon={DoorOpen}
          label={t("classroom.door.reopen")}
          onClick={() => lesson.command({ case: "endLesson", value: { resume: true } })}
        />
      </div>
    );
  }
  return (
    <>
      {(grouped || stepCount(lesson) > 0) && (
        <div class="strip wraps">
          {grouped && <Views bench={bench} />}
          <MarksButton />
          {stepCount(lesson) > 0 && <Steps bench={bench} lead={lead} />}
        </div>
      )}
      {grouped && !cover.value && <Whereabouts lesson={lesson} />}
    </>
  );
}
