import { Check } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../base/counted";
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
          {typeof where === "number" ? `Step ${where}` : where} · {counted(responses.length, "answer")}
        </small>
        <span class="prose">{question?.text}</span>
      </summary>
      <ul>
        {responses.map((response, index) => (
          <li key={index}>
            <bdi>{respondent(response)}</bdi>
            <span>{question && answerText(question, response.value)}</span>
            {response.right && (
              <span role="img" aria-label="right">
                <Icon of={Check} />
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
      {sheets?.length === 0 && <p class="quiet">No question has been answered yet.</p>}
      <CsvDownload
        name={`${lesson.title} answers`}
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
      <summary>Everybody’s answers</summary>
      {open && <Sheets lesson={lesson} />}
    </details>
  );
}
