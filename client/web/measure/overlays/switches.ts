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

/** They are stored, sent to the class, and named by a plan's steps. */
const NAMES = [
  "forces",
  "net_force",
  "velocities",
  "acceleration",
  "momentum",
  "components",
  "selectedOnly",
  "diagram",
  "trail",
  "strobe",
  "centre_of_mass",
  "tensions",
  "mounts",
  "wheels",
  "work",
  "energy",
] as const;

/** Which overlays are on. */
export type Switches = Readonly<Record<(typeof NAMES)[number], Switch>>;

export const newSwitches = (): Switches =>
  Object.fromEntries(NAMES.map((name) => [name, new Switch()])) as Switches;
