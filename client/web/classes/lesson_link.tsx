import { ChevronRight } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { inOwnLanguage } from "../base/library_text";
import { t } from "../base/text";
import { goTo } from "../model/route";
import type { ClassLesson } from "../proto/classes_pb";
import { Icon } from "../widgets/icon";
import { inWords } from "../model/dates";
import "./lesson_link.css";

function when({ homework, openedUnixSeconds }: ClassLesson): string {
  if (!homework) return inWords(openedUnixSeconds);
  return homework.due ? t("classes.lesson.due", { time: inWords(homework.due) }) : t("classes.lesson.noDue");
}

/** A row that opens a class's lesson. Its children say how that stands. */
export function LessonLink({
  lesson,
  children,
}: {
  lesson: ClassLesson;
  children: ComponentChildren;
}): VNode {
  return (
    <li>
      <button type="button" class="lesson-link" onClick={() => goTo(lesson.code)}>
        <span class="what">
          <strong>
            <bdi>{inOwnLanguage(lesson.title) || t("model.untitled")}</bdi>
          </strong>
          <span class="quiet">{when(lesson)}</span>
        </span>
        <span class="row">{children}</span>
        <Icon of={ChevronRight} />
      </button>
    </li>
  );
}
