import { signal } from "@preact/signals";

/** On by one's own choice, or while one is watching a teacher who has it on. */
class Switch {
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

type Shown = "forces" | "velocities" | "selectedOnly" | "tensions" | "mounts" | "wheels" | "work" | "energy";

/** Which overlays are on. Their names are stored, and sent to the class. */
export type Switches = Readonly<Record<Shown, Switch>>;

export const newSwitches = (): Switches => ({
  forces: new Switch(),
  velocities: new Switch(),
  selectedOnly: new Switch(),
  tensions: new Switch(),
  mounts: new Switch(),
  wheels: new Switch(),
  work: new Switch(),
  energy: new Switch(),
});
