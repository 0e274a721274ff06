import type { VNode } from "preact";
import { inOwnLanguage } from "../base/library_text";
import { unbroken } from "../base/units";

/** What a plan's author wrote for a question: its wording, an explanation or a model answer. */
export function QuestionText({ text }: { text: string }): VNode {
  return <p class="prose">{unbroken(inOwnLanguage(text))}</p>;
}
