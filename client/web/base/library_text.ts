// The library's lessons are sent and stored in English, whoever reads them. A page asks the server how the words that
// it was sent read in its own language, and so it can learn no solution that it was not given.
import type { Translations } from "../proto/translation_pb";
import { ENGLISH, wording } from "./language";

/** Sends a Translate. */
export type Ask = (translate: { language: string; texts: string[] }) => void;

/** Within the server's limits on one message. No text of the library is longer. */
const MOST_ASKED = 100;
const LONGEST_TEXT = 4000;

interface Known {
  /** By the English. What is not the library's has nothing. */
  readonly texts: Map<string, string | undefined>;
  readonly wanted: Set<string>;
}

const languages = new Map<string, Known>();
const listeners: (() => void)[] = [];
let ask: Ask | undefined;
/** The one batch that is on its way. */
let asked: readonly string[] | undefined;

function knownIn(language: string): Known {
  const known = languages.get(language) ?? { texts: new Map(), wanted: new Set() };
  languages.set(language, known);
  return known;
}

function askForMore(): void {
  const { language } = wording.peek();
  const wanted = [...knownIn(language).wanted].slice(0, MOST_ASKED);
  if (asked) return;
  if (!ask || wanted.length === 0) return listeners.splice(0).forEach((listener) => listener());
  asked = wanted;
  ask({ language, texts: wanted });
}

/** Whether the server has yet to say how it reads. It is then asked. */
export function isAwaited(text: string): boolean {
  const { language } = wording.peek();
  const { texts, wanted } = knownIn(language);
  if (language === ENGLISH || text === "" || text.length > LONGEST_TEXT || texts.has(text)) return false;
  if (wanted.size === 0) queueMicrotask(askForMore);
  wanted.add(text);
  return true;
}

/** Settles once nothing is awaited any more. */
export const libraryArrival = (): Promise<void> =>
  new Promise((resolve) => {
    listeners.push(resolve);
    queueMicrotask(askForMore);
  });

/**
 * For showing any text that may be the library's: a title, task, hint, question, choice, part's name or column's
 * label. Anybody's own text comes back as it is. Call it where the text is shown, and never store what it gives.
 */
export function inOwnLanguage(text: string): string {
  const { language, mark } = wording.value;
  if (language === ENGLISH || isAwaited(text)) return text;
  const own = knownIn(language).texts.get(text);
  // The library's Spanish has decimal commas, and Mexico's has none.
  return (mark === "." ? own?.replace(/(\d),(?=\d)/g, "$1.") : own) ?? text;
}

/** The same for the name or id of a piece or a port. A copy's has a number after it, as in "rope2" or "Load 2". */
export function nameInOwnLanguage(name: string): string {
  const whole = inOwnLanguage(name);
  return whole === name ? name.replace(/^.*[^\d\s](?=\s?\d+$)/, inOwnLanguage) : whole;
}

/** The fields that may hold a text of the library: in any message, or only in one. */
const WORDS =
  /\.(title|task|hints|notes|sheet|topic|summary|choices|explanation|label|Question\.text|Piece\.name)$/;

/** Changes each such field of a message, and of those inside it. */
export function replaceTexts(message: object, replace: (text: string) => string, list?: string): void {
  const fields = message as Record<string, unknown>;
  for (const [name, value] of Object.entries(fields)) {
    const field = list ?? `${String(fields.$typeName)}.${name}`;
    if (typeof value === "string" && WORDS.test(field)) fields[name] = replace(value);
    if (typeof value === "object" && value && !(value instanceof Uint8Array))
      replaceTexts(value, replace, Array.isArray(value) ? field : undefined);
  }
}

/** By the connection that was heard from last. What another was asked is asked again. */
export function askLibraryBy(asking: Ask): void {
  if (ask === asking) return;
  ask = asking;
  asked = undefined;
  askForMore();
}

export function hearTranslations(by: Ask, { language, texts: translated }: Translations): void {
  if (by !== ask) return;
  const { texts, wanted } = knownIn(language);
  const found = new Map(Object.entries(translated));
  for (const english of asked ?? []) {
    texts.set(english, found.get(english));
    wanted.delete(english);
  }
  asked = undefined;
  if (found.size > 0) wording.value = { ...wording.peek() };
  askForMore();
}
