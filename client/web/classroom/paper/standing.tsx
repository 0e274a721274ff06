// How the whole paper stands, in words.
import type { VNode } from "preact";
import { t } from "../../base/text";
import { inWords } from "../../model/dates";
import type { Lesson } from "../../model/lesson";
import { Homework_Feedback } from "../../proto/homework_pb";
import { allQuestions } from "./progress";

export const isHandedIn = ({ paper }: Lesson): boolean => Boolean(paper.value?.standing?.handedIn);

/** Whether solutions are held back until the due time, and come with handing in from then on. */
const isWithheld = ({ classroom }: Lesson): boolean =>
  classroom.value?.homework?.feedback === Homework_Feedback.AFTER_DUE;

/** Then it cannot be taken back. */
export const showsSolutions = (lesson: Lesson): boolean =>
  isHandedIn(lesson) &&
  isWithheld(lesson) &&
  Boolean(lesson.paper.value?.entries.some(({ solution }) => solution));

export function StandingText({ lesson }: { lesson: Lesson }): VNode | null {
  const standing = lesson.paper.value?.standing;
  const due = lesson.classroom.value?.homework?.due;
  if (!standing) return null;
  const { answered, questions, handedIn, late, returned, points, outOf, mark } = standing;
  const heading = returned
    ? t("classroom.paper.returned")
    : handedIn
      ? t("classroom.homework.handedIn", { when: inWords(handedIn) })
      : due
        ? t(late ? "classroom.homework.wasDue" : "classroom.homework.due", { when: inWords(due) })
        : t("classroom.homework.title");
  const facts = [
    points !== undefined && outOf > 0
      ? t("classroom.paper.points", { points, most: outOf })
      : questions > 0 && t("classroom.homework.answered", { answered, questions }),
    mark && t("classroom.paper.mark", { mark }),
  ];
  return (
    <p class="paper-standing grow">
      <strong>{heading}</strong>{" "}
      <span>
        {late && <b class="late">{t("classroom.homework.late")}</b>} {facts.filter(Boolean).join(" · ")}
      </span>
    </p>
  );
}

/** What the student can expect from here on. */
export function outlook(lesson: Lesson): string {
  const { returned, late } = lesson.paper.value?.standing ?? {};
  if (returned) return "";
  if (isHandedIn(lesson)) return t("classroom.homework.withTeacher");
  // A puzzle or a written answer has no tries to speak of.
  if (!isWithheld(lesson) && allQuestions(lesson).every(({ written }) => written))
    return late ? t("classroom.homework.willBeLate") : "";
  const rule = isWithheld(lesson)
    ? t(late ? "classroom.homework.final" : "classroom.homework.afterDue")
    : t("classroom.homework.atOnce", { tries: lesson.classroom.value?.homework?.tries ?? 0 });
  return late ? `${t("classroom.homework.willBeLate")} ${rule}` : rule;
}
