import { Check, X } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import { CsvDownload } from "../../measure/csv_download";
import type { Lesson } from "../../model/lesson";
import { questionsOf } from "../../model/questions";
import { Words } from "../../prose/prose";
import { Icon } from "../../widgets/icon";
import { answerText } from "../tally";
import { type AnswerSheet, answerRows, answerSheets, respondent } from "./answer_sheets";
import "./all_answers.css";

const REREAD_MS = 5000;

async function readSheets(lesson: Lesson): Promise<AnswerSheet[] | undefined> {
  const { responses } = (await lesson.command({ case: "readResponses", value: {} })) ?? {};
  return responses && answerSheets(lesson.plan.peek(), responses);
}

function Answers({ sheet: { question, responses } }: { sheet: AnswerSheet }): VNode {
  return (
    <ul class={question?.written ? "answer-list written" : "answer-list"}>
      {responses.map((response, index) => (
        <li key={index}>
          <bdi>{respondent(response)}</bdi>
          <span class="prose">
            {response.text || (question && <Words inline text={answerText(question, response.value)} />)}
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
  );
}

function Sheet({ sheet }: { sheet: AnswerSheet }): VNode {
  const { where, question, responses } = sheet;
  return (
    <details class="answer-sheet">
      <summary>
        <small class="quiet">
          {typeof where === "number" ? t("classroom.answers.step", { step: where }) : where} ·{" "}
          {t("classroom.answers.count", { count: responses.length })}
        </small>
        <span class="prose">
          <Words inline text={inOwnLanguage(question?.text ?? "")} />
        </span>
      </summary>
      <Answers sheet={sheet} />
    </details>
  );
}

function useSheets(lesson: Lesson): readonly AnswerSheet[] | undefined {
  const [sheets, setSheets] = useState<readonly AnswerSheet[]>();
  const online = lesson.online.value;
  const plan = lesson.plan.value;
  useEffect(() => {
    if (!online) return undefined;
    const read = (): void => void readSheets(lesson).then((fresh) => fresh && setSheets(fresh));
    read();
    // A written answer grows without changing its poll.
    const grows = plan?.steps.flatMap(questionsOf).some(({ written }) => written);
    const timer = grows ? setInterval(read, REREAD_MS) : undefined;
    return () => clearInterval(timer);
  }, [lesson, online, plan, lesson.poll.value, lesson.quickPoll.value, lesson.seats.value]);
  return sheets;
}

function Sheets({ lesson }: { lesson: Lesson }): VNode {
  const sheets = useSheets(lesson);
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

/** What it holds is fetched only while it is unfolded. */
function LazyFold({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}

export function AllAnswers({ lesson }: { lesson: Lesson }): VNode {
  return (
    <LazyFold title={t("classroom.answers.title")}>
      <Sheets lesson={lesson} />
    </LazyFold>
  );
}

interface WrittenProps {
  lesson: Lesson;
  question: number;
}

function AnswersTo({ lesson, question }: WrittenProps): VNode {
  const sheets = useSheets(lesson);
  const sheet = sheets?.find(({ id }) => id === question);
  return sheet ? <Answers sheet={sheet} /> : <p class="quiet">{sheets && t("classroom.spread.empty")}</p>;
}

export function WrittenAnswers(props: WrittenProps): VNode {
  return (
    <LazyFold title={t("classroom.question.peek")}>
      <AnswersTo {...props} />
    </LazyFold>
  );
}
