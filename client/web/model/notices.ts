import { signal } from "@preact/signals";

interface Notice {
  readonly text: string;
  readonly tone: "info" | "refusal";
  /** It stays until it is dismissed. */
  readonly lasting?: boolean;
}

const SHOWN_MS = 7000;
const MOST_SHOWN = 3;

/** Short messages that go away by themselves. */
export class Notices {
  readonly shown = signal<readonly Notice[]>([]);

  tell(text: string, tone: Notice["tone"] = "info"): void {
    const notice = { text: text.charAt(0).toUpperCase() + text.slice(1), tone };
    const kept = this.shown.peek().filter(({ lasting }) => lasting);
    if (kept.some((other) => other.text.includes(notice.text))) return;
    const others = this.shown.peek().filter((other) => !other.lasting && other.text !== notice.text);
    this.shown.value = [...kept, ...[...others, notice].slice(-MOST_SHOWN)];
    setTimeout(() => this.dismiss(notice), SHOWN_MS);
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
