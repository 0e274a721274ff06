// What an instrument shows where the scene limits its accuracy. An error is a hash of where and when it was
// drawn, so every screen, a reload and a replay agree without anything being sent or kept.
import { TURN } from "../base/geometry";
import { numeral } from "../base/numerals";
import { formatQuantity, withUnit } from "../base/units";
import { type BenchFrame, STEPS_PER_SECOND } from "../net/frame";
import type { Accuracy, Scene } from "../proto/scene_pb";

export type Where = Partial<Pick<BenchFrame, "scene" | "bench" | "run">>;

/** Shows an exact value. The same `draw`, a whole number, gives the same error. */
export type Dial = (value: number, draw: number) => number;

/** A rope is one instrument, wherever along it the tension is read. */
const instrumentOf = (source: string): string => source.replace(/\.(tension_[ab]|strand\d+)\b/g, ".tension");

export function accuracyOf(scene: Scene | undefined, source: string): Accuracy | undefined {
  if (!scene?.accuracies.length) return undefined;
  const named = (name: string): Accuracy | undefined =>
    scene.accuracies.find((each) => instrumentOf(each.source) === name);
  const own = instrumentOf(source);
  return named(own) ?? named(own.replace(/^[^.]+/, "*"));
}

/** Each bit of either number changes about half the bits of the result. */
function stir(hash: number, more: number): number {
  let bits = (hash ^ more) + 0x9e3779b9;
  for (const odd of [0x7feb352d, 0x846ca68b]) bits = Math.imul(bits ^ (bits >>> 16), odd);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export function dialOf({ scene, bench = 0, run = 0 }: Where, source: string): Dial | undefined {
  const accuracy = accuracyOf(scene, source);
  if (!accuracy) return undefined;
  const { resolution, scatter } = accuracy;
  const letters = Array.from(instrumentOf(source), (letter) => letter.charCodeAt(0));
  const seed = [...letters, bench, run].reduce(stir, 0);
  return (value, draw) => {
    const bits = stir(stir(seed, draw), seed);
    // Box and Muller's way from two even draws to a normal one.
    const normal =
      Math.sqrt(-2 * Math.log((bits + 0.5) / 2 ** 32)) * Math.cos((TURN * stir(bits, 1)) / 2 ** 32);
    // A graph's samples have single precision, and must round the same way.
    const read = Math.fround(value) + scatter * normal;
    return resolution ? Math.round(read / resolution) * resolution + 0 : read;
  };
}

/** A photogate's readings, which it holds from one passing to the next. */
export const isHeld = (source: string): boolean =>
  /^[^.]+\.(gate_speed|passed_at|blocked_for|interval|period)$/.test(source);

export const drawAt = (time: number): number => Math.round(time * STEPS_PER_SECOND);

/** The time that the beam was blocked for is new only once it is clear again. */
export const drawOfGate = (source: string, count = 0, blocked = false): number =>
  count - Number(blocked && source.endsWith(".blocked_for"));

/** Small units that readings are shown in, and how many of each make the reading's own. */
const FINE_UNITS: Partial<Record<string, number>> = { cm: 100, ms: 1000 };

/** With the decimals of a resolution, such as two for 0.05. */
export function toResolution(value: number, resolution: number): string {
  const [digits = "", exponent] = Number(resolution.toPrecision(6)).toExponential().split("e");
  const decimals = digits.replace(".", "").length - 1 - Number(exponent);
  return numeral(value.toFixed(Math.min(Math.max(decimals, 0), 20)))
    .replace(/^-(?=.*[1-9])/, "−")
    .replace("-", "");
}

export type Format = (value: number, unit: string) => string;

/** A value that a dial has given, in the usual way unless its source has a resolution. */
export function formatShown(
  scene: Scene | undefined,
  source: string,
  value: number,
  unit: string,
  usual: Format,
): string {
  const worth = FINE_UNITS[unit] ?? 1;
  const resolution = accuracyOf(scene, source)?.resolution;
  return resolution
    ? withUnit(toResolution(value * worth, resolution * worth), unit)
    : usual(value * worth, unit);
}

/** A frame's exact value, as its instrument shows it. */
export function readOff(
  frame: BenchFrame | undefined,
  source: string,
  value: number,
  unit: string,
  usual: Format = formatQuantity,
): string {
  const dial = frame && dialOf(frame, source);
  if (!dial) return formatShown(undefined, source, value, unit, usual);
  const gate = frame.snapshot.pieces.find(({ id }) => isHeld(source) && source.startsWith(`${id}.`))?.timing;
  const draw = gate ? drawOfGate(source, gate.count, gate.blocked) : drawAt(frame.time);
  return formatShown(frame.scene, source, dial(value, draw), unit, usual);
}
