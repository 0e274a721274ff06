// What the server says, in this person's language. It sends each sentence in English, and as a code with values.
import { signal } from "@preact/signals";
import { ENGLISH, type Messages, fetchMessages, needText, wording } from "../base/language";
import { inOwnLanguage } from "../base/library_text";
import { type Message, filled } from "../base/message";
import type { Phrase } from "../proto/phrase_pb";

/** Blanks that may hold a text of the library. Others hold ids, nicknames and files' contents. */
const TITLE = /^(title|label|column)$/;

/** Nothing, unless it and every phrase inside it are in the catalogue as far as that has arrived. */
export function translated({ code, values }: Phrase): string | undefined {
  const now = wording.value;
  const message = now.messages[`#${code}`];
  const fillings = values.map(({ name, value }) => {
    if (value.case === "phrase") return [name, translated(value.value)] as const;
    return [
      name,
      value.case === "text" && TITLE.test(name) ? inOwnLanguage(value.value) : value.value,
    ] as const;
  });
  if (message === undefined || fillings.some(([, filling]) => filling === undefined)) return undefined;
  return (filled(message, Object.fromEntries(fillings), now) as string[]).join("");
}

/** The sentence stands in while the catalogue is on its way, or if that lacks it. */
export function said(phrase: Phrase | undefined, sentence: string): string {
  if (!phrase || wording.value.language === ENGLISH) return sentence;
  const text = translated(phrase);
  if (text === undefined) void needText("server");
  return text ?? sentence;
}

/** Each of the server's plain sentences, as what matches its English. The wordiest come first. */
const patterns = signal<readonly { key: string; pattern: RegExp }[] | undefined>(undefined);

function patternsOf(english: Messages): NonNullable<typeof patterns.value> {
  const sourceOf = (message: Message): string =>
    [message]
      .flat()
      .map((part, index) =>
        typeof part === "string" ? part.replace(/[^\w\s]/g, "\\$&") : `(?<${part[0]}$${index}>.+?)`,
      )
      .join("");
  const lengthOf = (message: Message): number =>
    [message].flat().reduce((sum, part) => sum + (typeof part === "string" ? part.length : 0), 0);
  return Object.entries(english as Record<string, Message>)
    .filter(([, message]) => lengthOf(message) > 2)
    .sort(([, a], [, b]) => lengthOf(b) - lengthOf(a))
    .map(([key, message]) => ({ key, pattern: new RegExp(`^${sourceOf(message)}$`) }));
}

/** For a frame's latch, which has room for a sentence only. It is known again by the English catalogue. */
export function retold(sentence: string): string {
  const now = wording.value;
  if (sentence === "" || now.language === ENGLISH) return sentence;
  if (!patterns.value) {
    queueMicrotask(() => (patterns.value ??= []));
    void Promise.all([fetchMessages(ENGLISH, "server"), needText("server")]).then(
      ([english]) => (patterns.value = patternsOf(english)),
      console.error,
    );
  }
  const found = patterns.value?.find(({ pattern }) => pattern.test(sentence));
  const message = found && now.messages[found.key];
  if (!message) return sentence;
  const valueOf = (text: string): string | number =>
    /^-?\d+\.\d+$/.test(text) ? Number(text) : text.includes(" ") ? retold(text) : text;
  const values = Object.entries(found.pattern.exec(sentence)?.groups ?? {}).map(
    ([name, text]) => [name.replace(/\$.*/, ""), valueOf(text)] as const,
  );
  return (filled(message, Object.fromEntries(values), now) as string[]).join("");
}
