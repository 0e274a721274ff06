import { type Signal, signal } from "@preact/signals";

// The style sheet holds the colours, for the panels and the canvas alike.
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
  "rope",
  "ropeEdge",
  "belt",
  "beltMark",
] as const;

export type Palette = Readonly<Record<(typeof NAMES)[number], string>>;

let current: Signal<Palette> | undefined;

function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): string =>
    style.getPropertyValue(`--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`).trim();
  return Object.fromEntries(NAMES.map((name) => [name, colour(name)])) as Palette;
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

/** Dark enough to carry white text. A hand always has its nickname beside the colour. */
const SEAT_COLOURS = ["#c2410c", "#1d4ed8", "#a21caf", "#15803d", "#be123c", "#6d28d9", "#a16207", "#0e7490"];

export const seatColour = (seat: number): string => SEAT_COLOURS[seat % SEAT_COLOURS.length] ?? "";
