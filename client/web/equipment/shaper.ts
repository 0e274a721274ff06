// What a kind tells the board, so that its pieces can be drawn and reshaped by hand.
import type { IconNode } from "lucide";
import type { Point, Pose } from "../base/geometry";
import { roundTo } from "../base/rounding";
import type { TextKey } from "../base/text";
import { formatLength } from "../base/units";
import type { Part } from "../model/part";
import type { Filled, Values } from "../model/schema";

/** Of an outline, as on the server. */
export const MOST_CORNERS = 32;

/** Where the pointer is. */
export interface Aim {
  readonly at: Point;
  /** One screen pixel, in metres. */
  readonly px: number;
  /** It has caught on a port or a face, so its place must not be rounded. */
  readonly caught?: boolean;
}

/** A measurement, shown while it changes. */
export interface Size {
  readonly text: string;
  readonly at: Point;
}

export interface Shape {
  /** The fields of the kind's message that change. */
  readonly values: Values;
  /** Others, which only its picture needs meanwhile. */
  readonly shown?: Values;
  /** Its new `at` and angle, if it moves. */
  readonly pose?: Pose;
  /** What it is pinned to keeps it in place, so only the angle is asked for. */
  readonly pinned?: boolean;
  readonly sizes?: readonly Size[];
}

/** What an end catches on: others' ports, to be joined by its own, and faces, to rest `clearance` from them. */
export interface Catch {
  readonly port?: string;
  readonly clearance?: number;
}

export interface Handle {
  readonly at: Point;
  /** A point of the shape, a way to bend it, or a way to add to it. */
  readonly look: "point" | "bend" | "add";
  readonly catches?: Catch;
  /** It changes the piece's place or angle too. */
  readonly moves?: boolean;
  /** The row that a tap on it chooses. */
  readonly row?: number;
  drag(aim: Aim): Shape;
  tap?(): Shape;
}

/** A stretch or a corner. */
export interface Row {
  /** Where it lies on the bench. */
  readonly points: readonly Point[];
  readonly numbers: readonly { label: string; unit: string; value: number; set(value: number): Shape }[];
  /** Absent if the piece cannot do without it. */
  readonly remove?: () => Shape;
}

export interface ShapeAction {
  readonly label: TextKey;
  readonly icon: IconNode;
  /** Handles do it better, so only the inspector offers it. */
  readonly forKeys?: true;
  apply(): Shape;
}

/** How the Draw tool makes a piece, from the kind's first sample. */
export interface Sketch {
  readonly name: TextKey;
  readonly hint: TextKey;
  readonly icon: IconNode;
  /** The two ends of a drag, all of a drag, or corners that close. */
  readonly form: "line" | "stroke" | "outline";
  /** For its first and its last point. */
  readonly catches?: readonly [Catch, Catch];
  make(points: readonly Point[], last: Aim): Shape;
}

/** The line along a slender piece, which pins go through. */
export interface Axis {
  readonly ends: readonly [Point, Point];
  /** One that is anywhere along it. */
  readonly port?: "slide" | "teeth";
}

export interface Shaper<Spec> {
  /** What its handles set within the kind, as the schema spells it. */
  readonly field?: string;
  /** The first give way last when they crowd. `pins` are its ports by which something fixed holds it. */
  handles?(part: Part, spec: Filled<Spec>, px: number, pins: Readonly<Record<string, Point>>): Handle[];
  readonly list?: {
    readonly title: TextKey;
    /** What the button says that removes a row, counting from 1. */
    removal(number: number): string;
    rows(part: Part, spec: Filled<Spec>): Row[];
    actions(part: Part, spec: Filled<Spec>, chosen?: number): ShapeAction[];
  };
  readonly sketch?: Sketch;
  /** The nearest place on the face that things run on, which is to the left of the heading there. */
  face?(part: Part, spec: Filled<Spec>, near: Point): Pose;
  axis?(part: Part, spec: Filled<Spec>): Axis;
}

export const shownLength = (metres: number): string => formatLength(roundTo(metres, 0.001));
