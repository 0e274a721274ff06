import { ClipboardList } from "lucide";
import type { VNode } from "preact";
import { inOwnLanguage } from "../base/library_text";
import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import type { Lesson } from "../model/lesson";
import { questionsOf } from "../model/questions";
import { QuestionText } from "./question_text";
import "./task.css";

function Tasks({ lesson }: { lesson: Lesson }): VNode {
  return (
    <div tabIndex={0}>
      {lesson.plan.value?.steps.map((step, index) => (
        <div key={step.id} class="task">
          <h3>{`${index + 1}. ${inOwnLanguage(step.title)}`}</h3>
          {step.task && <QuestionText text={step.task} />}
          {questionsOf(step).map(({ id, text }) => (
            <QuestionText key={id} text={text} />
          ))}
        </div>
      ))}
    </div>
  );
}

/** A recording runs through many steps, so a guest gets the tasks of them all. */
export const guestsTasks = ({ lesson }: BenchSession): BenchFeature => ({
  panels: [
    {
      id: "task",
      title: "classroom.guest.tasks",
      icon: ClipboardList,
      rank: -1,
      offered: () => (lesson.plan.value?.steps.length ?? 0) > 0,
      Body: () => <Tasks lesson={lesson} />,
    },
  ],
});
