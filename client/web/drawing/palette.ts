import { type Signal, signal } from "@preact/signals";
import { Force_Kind } from "../proto/readings_pb";

// base/tokens.css holds the colours, for the panels and the canvas alike.
const NAMES = [
  "board",
  "wall",
  "tile",
  "tileBold",
  "floor",
  "floorEdge",
  "airTable",
  "airGrid",
  "airHole",
  "stand",
  "standLight",
  "prop",
  "propLight",
  "surface",
  "ink",
  "muted",
  "line",
  "accent",
  "onAccent",
  "danger",
  "steel",
  "steelLight",
  "steelEdge",
  "iron",
  "onIron",
  "brass",
  "brassLight",
  "brassDeep",
  "brassEdge",
  "onBrass",
  "copper",
  "wood",
  "woodEdge",
  "onWood",
  "paint",
  "redPaint",
  "glow",
  "shine",
  "shineEnd",
  "shade",
  // eslint-disable-next-line kinds/unnamed -- A colour.
  "rope",
  "ropeEdge",
  "belt",
  "beltMark",
  "velocity",
  "acceleration",
  "momentum",
  "onSeat",
  "font",
] as const;

type Name = (typeof NAMES)[number];

const TRACES = 4;
const SEATS = 8;

/** `forces` are by their kind. */
export type Palette = Readonly<
  Record<Name, string> & Record<"traces" | "seats" | "forces", readonly string[]>
>;

/** The name of the token that a kind of force is drawn with, on a canvas or in a panel. */
export const forceToken = (kind: Force_Kind): string =>
  `force-${(Force_Kind[kind] as string | undefined)?.toLowerCase() ?? "hook"}`;

let current: Signal<Palette> | undefined;

export function readPalette(element: Element = document.documentElement): Palette {
  const style = getComputedStyle(element);
  const colour = (name: string): string =>
    style.getPropertyValue(`--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`).trim();
  const numbered = (name: string, length: number): string[] =>
    Array.from({ length }, (_, index) => colour(`${name}-${index + 1}`));
  const named = Object.fromEntries(NAMES.map((name) => [name, colour(name)])) as Record<Name, string>;
  const forces = Object.values(Force_Kind).flatMap((kind) =>
    typeof kind === "string" ? [] : colour(forceToken(kind)),
  );
  return { ...named, forces, traces: numbered("trace", TRACES), seats: numbered("seat", SEATS) };
}

/** Reads a signal, so whatever is drawn with it follows a change between light and dark. */
export function palette(): Palette {
  if (!current) {
    const colours = (current = signal(readPalette()));
    matchMedia("(prefers-color-scheme: dark)").addEventListener(
      "change",
      () => (colours.value = readPalette()),
    );
  }
  return current.value;
}

export const seatColour = (seat: number): string => palette().seats[seat % SEATS] ?? "";
