// Holds back what the server sends until its words have come in this person's language, so no English flashes by.
import { ENGLISH, needText, orSoon, wording } from "../base/language";
import {
  type Ask,
  askLibraryBy,
  hearTranslations,
  isAwaited,
  libraryArrival,
  replaceTexts,
} from "../base/library_text";
import type { ServerMessage } from "../proto/messages_pb";
import { said, translated } from "./phrases";

type Incoming = ServerMessage["message"];

/** Asks for all its texts, and says whether any is still to come. */
function awaitsLibrary(message: object): boolean {
  const texts: string[] = [];
  replaceTexts(message, (text) => {
    texts.push(text);
    return text;
  });
  return texts.filter(isAwaited).length > 0;
}

function arrivalFor({ value }: Incoming): Promise<unknown> | undefined {
  if (!value || wording.peek().language === ENGLISH) return undefined;
  const phrase = "phrase" in value ? value.phrase : undefined;
  const arrivals = [
    ...(phrase && translated(phrase) === undefined ? [needText("server")] : []),
    ...(awaitsLibrary(value) ? [libraryArrival()] : []),
  ];
  return arrivals.length > 0 ? orSoon(Promise.all(arrivals)) : undefined;
}

/** A refusal and a notice are shown once, so they are put into words here. What stays calls `said` as it is shown. */
function putInWords(message: Incoming): void {
  if (message.case === "answer" || message.case === "unsaved")
    message.value.refusal &&= said(message.value.phrase, message.value.refusal);
  if (message.case === "notice") message.value.text = said(message.value.phrase, message.value.text);
}

/** One connection's messages, in their order. */
export class Interpreter {
  private last?: Promise<unknown>;

  constructor(private readonly ask: Ask) {}

  pass(message: Incoming, deliver: () => void): void {
    if (message.case === "translations") return hearTranslations(this.ask, message.value);
    // Whatever the server says first, but for a Goodbye, shows that this connection has been let in.
    if (message.case !== "goodbye") askLibraryBy(this.ask);
    this.inTurn(() => {
      putInWords(message);
      deliver();
    }, arrivalFor(message));
  }

  /** At once, unless it or something before it must wait. */
  inTurn(job: () => void, arrival?: Promise<unknown>): void {
    if (!this.last && !arrival) return job();
    const turn = Promise.allSettled([this.last, arrival]).then(() => {
      if (this.last === turn) this.last = undefined;
      job();
    });
    this.last = turn;
  }
}
