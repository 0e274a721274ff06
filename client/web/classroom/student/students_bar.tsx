import {
  ChevronDown,
  ChevronUp,
  Eye,
  Hand,
  type IconNode,
  LifeBuoy,
  MessageCircleQuestion,
  Snowflake,
  Users,
} from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import { unbroken } from "../../base/units";
import type { BenchSession } from "../../board/bench_session";
import { isNarrow } from "../../board/panels/side_panel";
import { benchName, groupAt, membersOf } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import { Words } from "../../prose/prose";
import { Role } from "../../proto/messages_pb";
import { Poll_Phase } from "../../proto/plan_pb";
import { Button } from "../../widgets/button";
import { Icon } from "../../widgets/icon";
import { People } from "../../widgets/people";
import { entryOf, stepQuestions } from "../posed_question";
import { stepOfAll } from "../steps";
import { isHomework } from "./late_parts";
import "../../board/strip.css";
import "./students_bar.css";

interface Situation {
  readonly icon: IconNode;
  readonly text: string;
  readonly loud?: boolean;
}

/** What a student needs to be told of where they are, if it is not simply at work. */
function situationOf(lesson: Lesson): Situation | undefined {
  const { frozen, control, stage } = lesson.classroom.value ?? {};
  const { bench = 0, group = 0, mayTouch = true } = lesson.place.value ?? {};
  if (frozen) return { icon: Snowflake, text: t("classroom.student.frozen"), loud: true };
  const own = group > 0 && bench === group;
  if (own) return stage === bench ? { icon: Eye, text: t("classroom.student.watched") } : undefined;
  if (mayTouch && control?.seats.includes(lesson.welcome.value?.seat ?? 0)) {
    return { icon: Hand, text: t("classroom.student.inControl", { bench }), loud: true };
  }
  const kept = group > 0 ? ` ${t("classroom.student.ownBenchWaits", { group })}` : "";
  if (!mayTouch) return { icon: Eye, text: t("classroom.student.watching", { bench }) + kept };
  return group > 0 ? { icon: Users, text: t("classroom.student.together", { bench }) + kept } : undefined;
}

/** On a phone the strip of the group or of the homework goes with the task, which leaves its room to the bench. */
export const isStripInTask = (bench: BenchSession): boolean =>
  isNarrow.value && bench.panel.value === "task" && !bench.hides("task");

export function OwnGroup({ lesson }: { lesson: Lesson }): VNode | null {
  const group = lesson.place.value?.group ?? 0;
  if (group === 0 || lesson.isCopy.value || isHomework(lesson) || situationOf(lesson)) return null;
  const asking = groupAt(lesson, group)?.wantsHelp ?? false;
  return (
    <div class="strip">
      <div class="grow names">
        <strong>{benchName(group)}</strong>
        <People
          label={t("classroom.people.atBench")}
          seats={membersOf(lesson, group)}
          own={lesson.welcome.value?.seat}
        />
      </div>
      <Button
        icon={LifeBuoy}
        label={asking ? t("classroom.help.asked") : t("classroom.help.ask")}
        tip={asking ? t("classroom.help.askedTip") : t("classroom.help.askTip")}
        pressed={asking}
        onClick={() => lesson.command({ case: "askForHelp", value: { on: !asking } })}
      />
    </div>
  );
}

/** Keeps the task in sight while another panel has the Task panel's place. */
function Reminder({ bench }: { bench: BenchSession }): VNode | null {
  const { lesson, panel } = bench;
  const [whole, setWhole] = useState(false);
  const step = lesson.step.value;
  if (!step || panel.value === "task" || bench.hides("task")) return null;
  const words = step.title || step.task ? step : { title: stepOfAll(lesson), task: "" };
  const unanswered = stepQuestions(lesson).some(({ question, response, phase }) => {
    const entry = entryOf(lesson, question.id);
    return response === undefined && phase !== Poll_Phase.REVEALED && !entry?.text && !entry?.closed;
  });
  return (
    <div class="strip">
      <button type="button" class="grow reminder" aria-expanded={whole} onClick={() => setWhole(!whole)}>
        <span>
          {words.title && <strong>{inOwnLanguage(words.title).replace(/[\p{L}\d]$/u, "$&:")} </strong>}
          <Words inline text={unbroken(inOwnLanguage(words.task))} />
        </span>
        <Icon of={whole ? ChevronUp : ChevronDown} />
      </button>
      {unanswered && (
        <Button
          icon={MessageCircleQuestion}
          label={t("classroom.student.goToQuestion")}
          onClick={() => (panel.value = "task")}
        />
      )}
    </div>
  );
}

export function StudentsBar({ bench }: { bench: BenchSession }): VNode {
  const { lesson } = bench;
  const situation = situationOf(lesson);
  return (
    <>
      {lesson.role.value === Role.PREVIEW && <p class="strip thin quiet">{t("classroom.student.preview")}</p>}
      <div role="status">
        {situation && (
          <p class={situation.loud ? "strip thin loud" : "strip thin"}>
            <Icon of={situation.icon} />
            {situation.text}
          </p>
        )}
      </div>
      {!isStripInTask(bench) && <OwnGroup lesson={lesson} />}
      <Reminder bench={bench} />
    </>
  );
}
