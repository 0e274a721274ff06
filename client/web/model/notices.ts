import { signal } from "@preact/signals";

export interface Notice {
  readonly text: string;
  readonly tone: "info" | "refusal";
}

const SHOWN_MS = 7000;
const MOST_SHOWN = 3;

/** Short messages that go away by themselves. */
export class Notices {
  readonly shown = signal<readonly Notice[]>([]);

  tell(text: string, tone: Notice["tone"] = "info"): void {
    const notice = { text: text.charAt(0).toUpperCase() + text.slice(1), tone };
    const others = this.shown.peek().filter((other) => other.text !== notice.text);
    this.shown.value = [...others, notice].slice(-MOST_SHOWN);
    setTimeout(() => this.dismiss(notice), SHOWN_MS);
  }

  dismiss(notice: Notice): void {
    this.shown.value = this.shown.peek().filter((other) => other !== notice);
  }
}
