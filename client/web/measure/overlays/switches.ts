import { type Signal, signal } from "@preact/signals";
import type { AxesChoice } from "./vectors";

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
  "along_surface",
  "along_motion",
  "selectedOnly",
  "diagram",
  "tip_to_tail",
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

/** How some of them are drawn. */
export interface Settings {
  /** Between strobe marks, in seconds. */
  readonly interval: Signal<number>;
  /** Of the x axis while it turns with nothing, in degrees. */
  readonly direction: Signal<number>;
}

export const INTERVAL = { least: 0.01, usual: 0.1, most: 10 };

export const newSettings = (): Settings => ({
  interval: signal(INTERVAL.usual),
  direction: signal(0),
});

export const chosenAxes = (shown: Switches, { direction }: Settings): AxesChoice =>
  shown.along_surface.value ? "surface" : shown.along_motion.value ? "motion" : direction.value;
