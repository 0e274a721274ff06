// What a class was taught and set, for its teacher.
import { NotebookPen, Play } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { CsvDownload } from "../measure/csv_download";
import type { Cell } from "../measure/numbers/csv";
import { goTo } from "../model/route";
import type { ClassLesson, SchoolClass } from "../proto/classes_pb";
import { Button } from "../widgets/button";
import type { ClassesDesk } from "./classes_desk";
import { gradebookRows } from "./gradebook";
import { HomeworkDialog } from "./homework_dialog";
import { LessonLink } from "./lesson_link";

const FIRST_SHOWN = 8;

function Counts({ lesson, students }: { lesson: ClassLesson; students: number }): VNode {
  const { homework, ended, started, handedIn, late, toMark, returned } = lesson;
  return (
    <>
      {ended && <span>{t("classes.lesson.ended")}</span>}
      <span>
        {homework
          ? t("classes.lesson.handedIn", { count: handedIn, students })
          : t("classes.lesson.tookPart", { count: started, students })}
      </span>
      {late > 0 && <span class="problem">{t("classes.lesson.late", { count: late })}</span>}
      {toMark > 0 && <strong>{t("classes.lesson.toMark", { count: toMark })}</strong>}
      {returned > 0 && <span>{t("classes.lesson.returned", { count: returned })}</span>}
    </>
  );
}

interface LessonsProps {
  desk: ClassesDesk;
  schoolClass: SchoolClass;
  refresh: () => unknown;
}

export function ClassLessons({
  desk,
  schoolClass: { code, name, lessons, students },
  refresh,
}: LessonsProps): VNode {
  const [setting, setSetting] = useState(false);
  const [all, setAll] = useState(false);
  const shown = lessons.filter(({ toMark }, index) => all || index < FIRST_SHOWN || toMark > 0);
  const teach = (): void => {
    desk.forClass.value = code;
    desk.notices.tell(t("classes.lessons.pick", { name }));
    goTo();
  };
  const readGradebook = async (): Promise<Cell[][] | undefined> => {
    const { gradebook, refusal } = await desk.link.command({ case: "readGradebook", value: { code } });
    if (refusal) desk.notices.tell(refusal, "refusal");
    return gradebook && gradebookRows(gradebook);
  };
  return (
    <section aria-label={t("classes.lessons.title")}>
      <h3>{t("classes.lessons.title")}</h3>
      <div class="row">
        <Button
          look={students.length > 0 ? "primary" : "plain"}
          icon={NotebookPen}
          label={t("classes.homework.title")}
          onClick={() => setSetting(true)}
        />
        <Button icon={Play} label={t("classes.lessons.teach")} onClick={teach} />
      </div>
      {lessons.length === 0 && <p class="quiet">{t("classes.lessons.none")}</p>}
      <ul>
        {shown.map((lesson) => (
          <LessonLink key={lesson.code} lesson={lesson}>
            <Counts lesson={lesson} students={students.length} />
          </LessonLink>
        ))}
      </ul>
      {shown.length < lessons.length && (
        <Button label={t("classes.showAll", { count: lessons.length })} onClick={() => setAll(true)} />
      )}
      {lessons.length > 0 && (
        <CsvDownload
          name={t("classes.gradebook.fileName", { name })}
          label={t("classes.gradebook.download")}
          rows={readGradebook}
        />
      )}
      {setting && (
        <HomeworkDialog desk={desk} classCode={code} done={refresh} close={() => setSetting(false)} />
      )}
    </section>
  );
}
