// Returning shows a student their marks and the solutions, and closes their paper.
import { Send, Undo2 } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import type { Marks_Row } from "../proto/homework_pb";
import { Button } from "../widgets/button";
import { ConfirmButton } from "../widgets/confirm_button";
import { Dialog } from "../widgets/dialog";
import { markingOf } from "./marking";
import type { Sheet } from "./sheet";

interface ReturnProps {
  lesson: Lesson;
  sheet: Sheet;
}

/** Gives the refusal. What has just been typed goes first. */
async function send(lesson: Lesson, rows: readonly Marks_Row[], takeBack: boolean): Promise<string> {
  const marking = markingOf(lesson);
  const seats = rows.map(({ seat }) => seat);
  const lacking = rows.find((row) =>
    marking.unsaved.peek().some(({ seat, problem }) => seat === row.seat && problem),
  );
  if (lacking && !takeBack) return t("marks.return.unsaved", { name: lacking.name });
  marking.save();
  return (await lesson.ask({ case: "returnPapers", value: { seats, takeBack } })).refusal;
}

const isAtWork = ({ lesson, sheet }: ReturnProps, { standing }: Marks_Row): boolean =>
  !lesson.classroom.value?.ended && !(sheet.homework && standing?.handedIn);

export function ReturnOne({ row, ...props }: ReturnProps & { row: Marks_Row }): VNode {
  const { lesson } = props;
  const { returned = false, toMark = 0 } = row.standing ?? {};
  const act = async (): Promise<void> => {
    const refusal = await send(lesson, [row], returned);
    if (refusal) lesson.notices.tell(refusal, "refusal");
  };
  const doubt = isAtWork(props, row)
    ? t("marks.return.oneAtWork")
    : toMark > 0 && t("marks.return.oneUnmarked", { count: toMark });
  if (doubt && !returned)
    return <ConfirmButton icon={Send} label={t("marks.return.one")} question={doubt} act={act} />;
  return (
    <Button
      icon={returned ? Undo2 : Send}
      label={t(returned ? "marks.return.takeOneBack" : "marks.return.one")}
      onClick={act}
    />
  );
}

export function ReturnDialog({ close, ...props }: ReturnProps & { close: () => void }): VNode {
  const { lesson, sheet } = props;
  const [refusal, setRefusal] = useState("");
  const returned = sheet.rows.filter(({ standing }) => standing?.returned);
  const held = sheet.rows.filter(({ standing }) => !standing?.returned);
  const finished = held.filter((row) => !isAtWork(props, row));
  const ready = finished.filter(({ standing }) => !standing?.toMark);
  const unmarked = held.filter(({ standing }) => standing?.toMark).length;
  const act =
    (rows: readonly Marks_Row[], takeBack = false) =>
    async (): Promise<void> => {
      const why = await send(lesson, rows, takeBack);
      setRefusal(why);
      if (why) return;
      lesson.notices.tell(
        t(takeBack ? "marks.return.takenBack" : "marks.return.done", { count: rows.length }),
      );
      close();
    };
  const someAreReady = ready.length > 0 && ready.length < held.length;
  return (
    <Dialog
      narrow
      title={t("marks.return.title")}
      close={close}
      actions={
        <>
          <p class="problem" role="status">
            {refusal || undefined}
          </p>
          {returned.length > 0 && (
            <Button
              icon={Undo2}
              label={t("marks.return.takeAllBack", { count: returned.length })}
              onClick={act(returned, true)}
            />
          )}
          {held.length > 0 && (
            <Button
              look={someAreReady ? "plain" : "primary"}
              label={t("marks.return.all", { count: held.length })}
              onClick={act(held)}
            />
          )}
          {someAreReady && (
            <Button
              look="primary"
              label={t("marks.return.ready", { count: ready.length })}
              onClick={act(ready)}
            />
          )}
        </>
      }
    >
      <div class="returning">
        <p>{t("marks.return.explanation")}</p>
        {held.length > finished.length && (
          <p>
            <strong>
              {sheet.homework
                ? t("marks.return.atWork", { count: held.length - finished.length })
                : t("marks.return.lessonGoesOn")}
            </strong>
          </p>
        )}
        {unmarked > 0 && (
          <p>
            <strong>{t("marks.return.unmarked", { count: unmarked })}</strong>
          </p>
        )}
        {returned.length > 0 && <p>{t("marks.return.aboutTakingBack")}</p>}
      </div>
    </Dialog>
  );
}
