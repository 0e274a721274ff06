import { signal } from "@preact/signals";
import { capitalised } from "../base/text";

interface Notice {
  readonly text: string;
  readonly tone: "info" | "refusal";
  /** It stays until it is dismissed. */
  readonly lasting?: boolean;
}

const SHOWN_MS = 7000;
const MOST_SHOWN = 3;

/** Short messages. News goes away by itself, and a refusal only once somebody is seen to have gone on. */
export class Notices {
  readonly shown = signal<readonly Notice[]>([]);
  private readonly longShown = new WeakSet<Notice>();

  tell(text: string, tone: Notice["tone"] = "info"): void {
    const notice = { text: capitalised(text), tone };
    const kept = this.shown.peek().filter(({ lasting }) => lasting);
    if (kept.some((other) => other.text.includes(notice.text))) return;
    const others = this.shown.peek().filter((other) => !other.lasting && other.text !== notice.text);
    const oldest = others.find((other) => other.tone === "info") ?? others[0];
    const staying = others.length < MOST_SHOWN ? others : others.filter((other) => other !== oldest);
    this.shown.value = [...kept, ...staying, notice];
    setTimeout(() => (tone === "info" ? this.dismiss(notice) : this.longShown.add(notice)), SHOWN_MS);
  }

  /** Somebody has done something, so they were there to read what has been shown for long enough. */
  goOn(): void {
    this.shown
      .peek()
      .filter((notice) => this.longShown.has(notice))
      .forEach((notice) => this.dismiss(notice));
  }

  /** For a refusal that holds the last copy of what somebody typed. */
  keep(refusal: string): void {
    const earlier = this.shown.peek().find(({ lasting }) => lasting);
    const text = earlier ? `${earlier.text}\n${refusal}` : refusal;
    const others = this.shown.peek().filter((other) => other !== earlier);
    this.shown.value = [{ text, tone: "refusal", lasting: true }, ...others];
  }

  dismiss(notice: Notice): void {
    this.shown.value = this.shown.peek().filter((other) => other !== notice);
  }
}
