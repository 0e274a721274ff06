// A lesson file is larger than a message, so it travels in parts.
import { t } from "../../base/text";
import type { Action } from "../../net/link";
import type { Answer } from "../../proto/messages_pb";

export const LESSON_EXTENSION = "ropelab";
const PART_BYTES = 256_000;

export type Ask = (action: Action) => Promise<Answer>;

/** Is told how many bytes have gone so far, and may throw to stop. */
export type Progress = (bytes: number) => void;

async function answerTo(ask: Ask, action: Action): Promise<Answer> {
  const answer = await ask(action);
  if (answer.refusal) throw new Error(answer.refusal);
  return answer;
}

/** Gives the whole file, or throws the refusal. */
export async function exportLesson(ask: Ask, code: string, progress: Progress): Promise<Blob> {
  // As blobs, which a browser may keep on its disk.
  const parts: Blob[] = [];
  let [next, bytes] = ["", 0];
  do {
    const answer = await answerTo(ask, { case: "exportLesson", value: { code, next } });
    parts.push(new Blob([answer.file.slice()]));
    next = answer.next;
    progress((bytes += answer.file.length));
  } while (next);
  return new Blob(parts);
}

/** Gives the new lesson's code, or throws the refusal. */
export async function importLesson(ask: Ask, file: Blob, progress: Progress): Promise<string> {
  for (let [next, sent] = ["", 0]; ;) {
    progress(sent);
    const slice = file.slice(sent, (sent += PART_BYTES));
    const buffer = await slice.arrayBuffer().catch(() => {
      throw new Error(t("widgets.file.unreadable"));
    });
    const last = sent >= file.size;
    const answer = await answerTo(ask, {
      case: "importLesson",
      value: { part: new Uint8Array(buffer), next, last },
    });
    if (last) return answer.code;
    next = answer.next;
  }
}
