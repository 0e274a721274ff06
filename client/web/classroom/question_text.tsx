import type { VNode } from "preact";
import { inOwnLanguage } from "../base/library_text";
import { Prose } from "../prose/prose";

/** What a plan's author wrote for a question: its wording, an explanation or a model answer. */
export function QuestionText({ text }: { text: string }): VNode {
  return <Prose text={inOwnLanguage(text)} />;
}
