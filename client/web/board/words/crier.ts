import { t } from "../../base/text";

/** What comes together is said together. */
const GATHERING_MS = 250;
/** About as long as a screen reader takes over a short message. */
const PAUSE_MS = 2000;
const MOST_SENTENCES = 4;
/** A ball that bounces, or a cradle, is not told of at every impact. */
const REPEAT_MS = 8000;

/** Passes news on at a pace that can be listened to. */
export class Crier {
  private waiting: string[] = [];
  private leading: string[] = [];
  private readonly lately = new Map<string, number>();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly say: (message: string) => void) {}

  /** For what the bench does, which is left out if it was said lately or there is too much of it. */
  mention(sentence: string): void {
    const now = Date.now();
    for (const [old, at] of this.lately) if (now - at >= REPEAT_MS) this.lately.delete(old);
    if (this.lately.has(sentence)) return;
    this.lately.set(sentence, now);
    this.waiting.push(sentence);
    this.timer ??= setTimeout(() => this.speak(), GATHERING_MS);
  }

  /** For what people do. It comes first, and what the bench then does is news again. */
  tell(sentence: string): void {
    this.leading = [...this.leading.filter((other) => other !== sentence), sentence].slice(-MOST_SENTENCES);
    this.lately.clear();
    this.timer ??= setTimeout(() => this.speak(), GATHERING_MS);
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private speak(): void {
    const mentioned = [...new Set(this.waiting)];
    const count = mentioned.length - MOST_SENTENCES;
    const sentences = [...this.leading, ...mentioned.slice(0, MOST_SENTENCES)];
    if (count > 0) sentences.push(t("board.news.more", { count }));
    this.waiting = [];
    this.leading = [];
    this.timer = undefined;
    if (sentences.length === 0) return;
    this.say(sentences.join(" "));
    this.timer = setTimeout(() => this.speak(), PAUSE_MS);
  }
}
