// What a feature can add to a bench. app/bench_features.ts lists the features.
import type { IconNode } from "lucide";
import type { ComponentType } from "preact";
import type { Box, Point } from "../base/geometry";
import type { TextKey } from "../base/text";
import type { Pen } from "../drawing/pen";
import type { Size } from "../equipment/shaper";
import type { Moment } from "../model/moment";
import type { Part } from "../model/part";
import type { Rulebook } from "../model/rules";
import type { Piece } from "../proto/scene_pb";

/** Where a mouse, a finger or the keyboard's hand is. */
export interface Touch {
  readonly at: Point;
  /** How far off, in metres, it may be and still mean a thing. Wider for a finger. */
  readonly reach: number;
  /** When it was there, if that may have been a while ago. */
  readonly ms?: number;
  /** Shift or Ctrl is down, so it adds to the selection. */
  readonly adds?: boolean;
}

/** What happens between a press and its release. */
export interface Gesture {
  /** Where the server is told that the hand is, if not just at the pointer. */
  aim?(touch: Touch): Point;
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
  /** Places that the keyboard's hand can jump to. */
  stops?(): readonly Point[];
  /** Drops what is half made, on Escape. False if there was nothing. */
  escape?(): boolean;
}

/** One is in use at a time. A press that it does not take pans the view. */
export interface Tool extends Instrument {
  readonly name: TextKey;
  readonly icon: IconNode;
  readonly key: string;
  readonly hint: () => string;
  readonly offered?: (rules: Rulebook) => boolean;
  /** Its own buttons, shown over the bench while it is in use. */
  readonly Options?: ComponentType;
  /** The selected part shows its handles while it is in use. */
  readonly reshapes?: true;
  /** Whether it would move a part just now, and not pull on it. */
  readonly carries?: () => boolean;
  /** A drag on the empty board selects what is in a box. */
  readonly boxes?: true;
}

/** What each key does, by names such as "ctrl+z". */
export type Shortcuts = Partial<Record<string, () => unknown>>;

/** What only those who may move or add parts need, and so only they fetch. */
export interface Builder extends Instrument {
  /** How far to shift a part that is being dragged, so that it lines up with another. */
  lineUp(part: Part): Point;
  /** Moves the selection one step that way. False if it cannot be moved. */
  nudge(way: Point, finely: boolean): boolean;
  shortcuts(): Shortcuts;
  /** For the selection's bar. */
  readonly Menus: ComponentType;
  /** For the tray. */
  readonly Paste: ComponentType;
}

/** A shape that the server does not have: it is being dragged, is on its way, or was refused. */
export interface Draft {
  /** Without an id if it is new. */
  readonly part: Part;
  /** Those that differ from the server's piece. */
  readonly fields: readonly string[];
  readonly sizes?: readonly Size[];
  readonly refusal?: string;
}

export type PanelId =
  "task" | "lesson" | "class" | "part" | "read" | "graph" | "table" | "show" | "replay" | "bench";

/** A tab beside the bench. Only the open one is mounted, so keep its state outside the component. */
export interface Panel {
  readonly id: PanelId;
  readonly title: TextKey;
  readonly icon: IconNode;
  /** More than the usual, for a text or for a chart. */
  readonly width?: "roomy" | "wide";
  /** Moves its tab before (below 0) or after the others. */
  readonly rank?: number;
  /** Whether it has a tab just now. It may read signals. */
  readonly offered?: () => boolean;
  readonly Body: ComponentType;
}

export interface BenchFeature {
  readonly panels?: readonly Panel[];
  /** Each says whether a panel is of no use just now, whoever's it is. */
  readonly hiddenPanels?: readonly ((id: PanelId) => boolean)[];
  /** More for the selected piece, in the Part panel. */
  readonly partSections?: readonly ComponentType<{ piece: Piece }>[];
  /** More for the Bench panel. */
  readonly benchSections?: readonly ComponentType[];
  /** Drawn behind the equipment. */
  readonly underlays?: readonly Overlay[];
  readonly overlays?: readonly Overlay[];
  /** What a fitted view shows besides the equipment. */
  readonly sights?: readonly (() => Box | undefined)[];
  readonly instruments?: readonly Instrument[];
  readonly tools?: readonly Tool[];
  /** Small cards that float in the bench's top right corner, whichever panel is open. */
  readonly cards?: readonly ComponentType[];
  /** Beside a reading, or without a source beside the graph: the way to put it on the projector. */
  readonly projecting?: readonly ComponentType<{ source?: string }>[];
  /** Strips above the bench. */
  readonly bars?: readonly ComponentType[];
}
