import { signal } from "@preact/signals";

/** On by one's own choice, or while one is watching a teacher who has it on. */
export class Switch {
  readonly own = signal(false);
  readonly imposed = signal(false);

  get value(): boolean {
    return this.own.value || this.imposed.value;
  }

  set value(on: boolean) {
    this.own.value = on;
    this.imposed.value = false;
  }
}
