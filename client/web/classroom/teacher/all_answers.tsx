import { Check, X } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../base/text";
import { CsvDownload } from "../../measure/csv_download";
import type { Lesson } from "../../model/lesson";
import { Icon } from "../../widgets/icon";
import { answerText } from "../tally";
import { type AnswerSheet, answerRows, answerSheets, respondent } from "./answer_sheets";
import "./all_answers.css";

async function readSheets(lesson: Lesson): Promise<AnswerSheet[] | undefined> {
  const { responses } = (await lesson.command({ case: "readResponses", value: {} })) ?? {};
  return responses && answerSheets(lesson.plan.peek(), responses);
}

function Sheet({ sheet: { where, question, responses } }: { sheet: AnswerSheet }): VNode {
  return (
    <details class="answer-sheet">
      <summary>
        <small class="quiet">
          {typeof where === "number" ? t("classroom.answers.step", { step: where }) : where} ·{" "}
          {t("classroom.answers.count", { count: responses.length })}
        </small>
        <span class="prose">{question?.text}</span>
      </summary>
      <ul>
        {responses.map((response, index) => (
          <li key={index}>
            <bdi>{respondent(response)}</bdi>
            <span>
              {question && answerText(question, response.value)}
              {question && response.expected !== undefined && (
                <small class="quiet">
                  {t("classroom.answers.own", {
                    answer: answerText(question, Number(response.expected.toPrecision(4))),
                  })}
                </small>
              )}
            </span>
            {response.right !== undefined && (
              <span
                role="img"
                class={response.right ? undefined : "wrong"}
                aria-label={t(response.right ? "classroom.answers.right" : "classroom.answers.wrong")}
              >
                <Icon of={response.right ? Check : X} />
              </span>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}

function Sheets({ lesson }: { lesson: Lesson }): VNode {
  const [sheets, setSheets] = useState<readonly AnswerSheet[]>();
  const online = lesson.online.value;
  useEffect(() => {
    if (online) void readSheets(lesson).then(setSheets);
  }, [lesson, online, lesson.plan.value, lesson.poll.value, lesson.quickPoll.value, lesson.seats.value]);
  return (
    <>
      {sheets?.map((sheet) => (
        <Sheet key={sheet.id} sheet={sheet} />
      ))}
      {sheets?.length === 0 && <p class="quiet">{t("classroom.answers.none")}</p>}
      <CsvDownload
        name={t("classroom.answers.fileName", { title: lesson.title })}
        rows={() => readSheets(lesson).then((read) => read && answerRows(read))}
      />
    </>
  );
}

/** They are fetched only while it is unfolded. */
export function AllAnswers({ lesson }: { lesson: Lesson }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{t("classroom.answers.title")}</summary>
      {open && <Sheets lesson={lesson} />}
    </details>
  );
}
