import { computed, signal } from "@preact/signals";
import type { IconNode } from "lucide";
import type { ComponentType } from "preact";
import { outlineOf } from "./equipment/catalogue";
import { partAt } from "./equipment/stacking";
import { type Box, ORIGIN, type Point, boundsOf, distance, middleOf, union } from "./model/geometry";
import type { Lesson } from "./model/lesson";
import type { Moment } from "./model/moment";
import type { Part } from "./model/part";
import type { Rulebook } from "./model/rules";
import { Camera, fitsInSight } from "./view/camera";
import type { Pen } from "./view/pen";

/** Where a mouse, a finger or the keyboard's hand is. */
export interface Touch {
  readonly at: Point;
  /** How far off, in metres, it may be and still mean a thing. Wider for a finger. */
  readonly reach: number;
  /** When it was there, if that may have been a while ago. */
  readonly ms?: number;
}

/** What happens between a press and its release. */
export interface Gesture {
  move(touch: Touch): void;
  end(touch: Touch): void;
  /** On Escape, a second finger, a reset or a lost connection. `why` is a cause that only the page knows of. */
  cancel(why?: string): void;
}

/** Drawn over the equipment. It is drawn again when the bench moves or a signal that it read changes. */
export type Overlay = (pen: Pen, moment: Moment) => void;

/** Something on the bench that answers the pointer. Instruments are asked before the tool in use. */
export interface Instrument {
  readonly draw?: Overlay;
  /** Takes the press by giving a gesture. */
  press(touch: Touch): Gesture | undefined;
  /** A CSS cursor, if a press here would be taken. */
  cursor?(touch: Touch): string | undefined;
}

/** One is in use at a time. A press that it does not take pans the view. */
export interface Tool extends Instrument {
  readonly name: string;
  readonly icon: IconNode;
  readonly key: string;
  readonly hint: string;
  readonly offered?: (rules: Rulebook) => boolean;
}

/** A tab beside the bench. Only the open one is mounted, so keep its state outside the component. */
export interface Panel {
  readonly title: string;
  readonly icon: IconNode;
  readonly wide?: boolean;
  /** Moves its tab before (below 0) or after the others. */
  readonly rank?: number;
  /** Whether it has a tab just now. It may read signals. */
  readonly offered?: () => boolean;
  readonly Body: ComponentType;
}

/** Whether a panel can stand open without crowding the bench. */
export const hasRoomForPanel = (): boolean => matchMedia("(min-width: 900px)").matches;

export interface Extension {
  readonly panels?: readonly Panel[];
  /** Drawn behind the equipment. */
  readonly underlays?: readonly Overlay[];
  readonly overlays?: readonly Overlay[];
  readonly instruments?: readonly Instrument[];
  readonly tools?: readonly Tool[];
  /** Small cards that float in the bench's top right corner, whichever panel is open. */
  readonly cards?: readonly ComponentType[];
  /** Strips above the bench. */
  readonly bars?: readonly ComponentType[];
}

const EMPTY_BENCH: Box = { left: -0.9, right: 0.9, bottom: 0, top: 1.4 };
const LEAST_SIGHT = 0.6;

/** Of all the parts; or, once some have run too far off for that, of `chosen` or else those that are nearest home. */
function boundsInSight(parts: readonly Part[], chosen?: string): Box | undefined {
  const all = boundsOf(parts.map(outlineOf));
  if (!all || fitsInSight(all)) return all;
  const boxes = parts.flatMap((part) => {
    const box = boundsOf([outlineOf(part)]);
    return box ? { box, away: part.id === chosen ? -1 : distance(middleOf(box), ORIGIN) } : [];
  });
  return boxes
    .sort((a, b) => a.away - b.away)
    .map(({ box }) => box)
    .reduce((kept, box) => (fitsInSight(union(kept, box)) ? union(kept, box) : kept));
}

/** What to look at: the equipment and, unless it hangs far above it, the floor. */
export function sightOf(parts: readonly Part[], chosen?: string): Box {
  const box = boundsInSight(parts, chosen);
  if (!box) return EMPTY_BENCH;
  const height = Math.max(box.top - box.bottom, LEAST_SIGHT);
  const { x, y } = middleOf(box);
  const bottom = Math.min(box.bottom, y - height / 2);
  return {
    left: Math.min(box.left, x - LEAST_SIGHT / 2),
    right: Math.max(box.right, x + LEAST_SIGHT / 2),
    bottom: bottom < 1.2 * height ? 0 : bottom - 0.15 * height,
    top: Math.max(box.top, y + height / 2),
  };
}

/** One person's place at a bench: what they look at, have selected and have in hand. */
export class Workbench {
  /** A piece's id. */
  readonly selection = signal<string | undefined>(undefined);
  readonly selectedPiece = computed(() =>
    this.lesson.scene.value?.equipment.find(({ id }) => id === this.selection.value),
  );
  readonly trayOpen = signal(false);
  /** The piece that is being dragged from the tray. */
  readonly placing = signal<Part | undefined>(undefined);
  /** Those on offer. */
  readonly tools = computed(() =>
    this.all("tools").filter(({ offered }) => offered?.(this.lesson.rules.value) ?? true),
  );
  readonly tool = signal<Tool | undefined>(undefined);
  /** The title of the open panel. */
  readonly panel = signal<string | undefined>(undefined);
  /** What is shown in the bench's place, if anything. */
  readonly cover = signal<ComponentType<{ bench: Workbench }> | undefined>(undefined);
  /** The user's own pointer, while it is over the bench. */
  readonly pointer = signal<Touch | undefined>(undefined);
  /** Where the arrow keys have put the hand, until a pointer presses. */
  readonly keyboardHand = signal<Point | undefined>(undefined);
  readonly gesture = signal<Gesture | undefined>(undefined);
  /** What is on the screen now. */
  moment?: Moment;

  private readonly extensions: readonly Extension[];
  private readonly gathered: { -readonly [Slot in keyof Extension]: Extension[Slot] } = {};

  constructor(
    readonly lesson: Lesson,
    installers: readonly ((bench: Workbench) => Extension)[],
    readonly camera = new Camera(),
  ) {
    this.extensions = installers.map((install) => install(this));
    this.tools.subscribe(
      (tools) => (this.tool.value = tools.find((tool) => tool === this.tool.peek()) ?? tools[0]),
    );
    lesson.bench.subscribe(() => (this.selection.value = undefined));
  }

  all<Slot extends keyof Extension>(slot: Slot): NonNullable<Extension[Slot]> {
    return (this.gathered[slot] ??= this.extensions.flatMap<unknown>(
      (extension) => extension[slot] ?? [],
    ) as NonNullable<Extension[Slot]>);
  }

  part(id: string | undefined): Part | undefined {
    return this.moment?.parts.find((part) => part.id === id);
  }

  partAt({ at, reach }: Touch): Part | undefined {
    return this.moment && partAt(this.moment.parts, this.moment.scene.connections, at, reach);
  }

  fit(): void {
    this.camera.frame(sightOf(this.moment?.parts ?? [], this.selection.peek()));
  }
}
