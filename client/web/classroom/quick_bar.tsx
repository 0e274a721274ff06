// A quick question stands above the whole page, so that it needs no panel and disturbs none.
import { ChevronDown, ChevronUp, MessageCircleQuestion, X } from "lucide";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../base/text";
import type { BenchSession } from "../board/bench_session";
import type { Lesson } from "../model/lesson";
import { Button } from "../widgets/button";
import { Icon } from "../widgets/icon";
import { type PosedQuestion, quickQuestion } from "./posed_question";
import { Responded } from "./question_section";
import { Answer } from "./student/answer";
import { Polling, pollsMove } from "./teacher/polling";
import "./quick_bar.css";

function TeachersButtons({ lesson, posed }: { lesson: Lesson; posed: PosedQuestion }): VNode {
  const move = pollsMove(lesson, posed);
  const look = lesson.classroom.value?.ended ? "plain" : "leading";
  return (
    <>
      {move && <Button look={look} icon={move.icon} label={move.label} onClick={move.act} />}
      <Button
        look={move ? "icon" : look}
        icon={X}
        label={t("classroom.quick.close")}
        onClick={() => lesson.command({ case: "askQuestion", value: {} })}
      />
    </>
  );
}

export function QuickBar({ bench: { lesson, gesture } }: { bench: BenchSession }): VNode {
  const [foldedAt, setFoldedAt] = useState<string>();
  const shown = useRef<PosedQuestion>(undefined);
  // The bench must not shift under a hand.
  if (!gesture.value) shown.current = quickQuestion(lesson);
  const posed = shown.current;
  const news = posed && [posed.question.id, posed.phase].join();
  const folded = foldedAt === news;
  const teacher = lesson.isTeacher.value;
  return (
    <>
      <p class="unseen" aria-live="assertive">
        {posed && !teacher && t("classroom.quick.announcement")}
      </p>
      {posed && (
        <aside class="quick" aria-label={t("classroom.quick.region")}>
          <header>
            <Icon of={MessageCircleQuestion} />
            <p>
              <strong>{t("plans.quick.title")}</strong>
              {teacher && <Responded lesson={lesson} posed={posed} />}
            </p>
            {teacher && <TeachersButtons lesson={lesson} posed={posed} />}
            <Button
              look="icon"
              icon={folded ? ChevronDown : ChevronUp}
              label={folded ? t("classroom.quick.unfold") : t("classroom.quick.fold")}
              onClick={() => setFoldedAt(folded ? undefined : news)}
            />
          </header>
          {!folded &&
            (teacher ? <Polling lesson={lesson} posed={posed} /> : <Answer lesson={lesson} posed={posed} />)}
        </aside>
      )}
    </>
  );
}
