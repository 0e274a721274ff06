import { type Signal, signal } from "@preact/signals";

// base/tokens.css holds the colours, for the panels and the canvas alike.
const NAMES = [
  "board",
  "grid",
  "gridBold",
  "floor",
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
  "brassEdge",
  "wood",
  "woodEdge",
  "onWood",
  "paint",
  // eslint-disable-next-line kinds/unnamed -- A colour.
  "rope",
  "ropeEdge",
  "belt",
  "beltMark",
  "force",
  "velocity",
  "onSeat",
  "font",
] as const;

type Name = (typeof NAMES)[number];

const TRACES = 4;
const SEATS = 8;

export type Palette = Readonly<Record<Name, string> & Record<"traces" | "seats", readonly string[]>>;

let current: Signal<Palette> | undefined;

function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): string =>
    style.getPropertyValue(`--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`).trim();
  const numbered = (name: string, length: number): string[] =>
    Array.from({ length }, (_, index) => colour(`${name}-${index + 1}`));
  const named = Object.fromEntries(NAMES.map((name) => [name, colour(name)])) as Record<Name, string>;
  return { ...named, traces: numbered("trace", TRACES), seats: numbered("seat", SEATS) };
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
