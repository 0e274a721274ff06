import type { Lesson } from "../model/lesson";

/** What an edit has sent, until a frame can show it. If edits replace a value whole, the next must build on this. */
export class Pending<Value> {
  private readonly sent = new WeakMap<Lesson, Value>();

  in(lesson: Lesson): Value | undefined {
    return this.sent.get(lesson);
  }

  /** Holds the value while its edit is under way, and gives that edit's refusal. */
  async during(lesson: Lesson, value: Value, edit: Promise<string | undefined>): Promise<string | undefined> {
    this.sent.set(lesson, value);
    const refusal = await edit;
    const forget = (): void => {
      stop();
      if (this.sent.get(lesson) === value) this.sent.delete(lesson);
    };
    const stop = lesson.live.onFrame(forget);
    if (refusal) forget();
    return refusal;
  }
}
