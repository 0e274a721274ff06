// A puzzle's sounds, made from oscillators. A browser stays silent until its user asks, and remembers that.
import { signal } from "@preact/signals";
import { TURN } from "../base/geometry";
import { read, write } from "../base/storage";
import { newGrips } from "../board/view/winding";
import type { BenchSource } from "../model/bench_source";
import { Trait, is } from "../model/schema";
import { type BenchFrame, sameRun } from "../net/frame";
import { Goal_Machine } from "../proto/scene_pb";
import { FINALE_MS, type Outcome } from "./outcome";

/** Teeth tick once for each of these that the fastest wheel turns, and at most once a frame. */
const TICK_ANGLE = TURN / 16;
/** A bell's partials, as multiples of its note. */
const PARTIALS = [1, 2, 2.4, 3, 4.2];
/** A major chord, upwards, in Hz. */
const FANFARE = [523, 659, 784, 1047];

export const soundIsOn = signal(read("localStorage", "sound") === "on");

let audio: AudioContext | undefined;

/** Browsers start sound only during a tap or a key press. */
function wake(): void {
  if (soundIsOn.peek()) void (audio ??= new AudioContext()).resume();
}
for (const event of ["pointerup", "keydown"]) addEventListener(event, wake, { capture: true });

interface Tone {
  readonly hertz: number;
  /** Where its pitch slides to. */
  readonly toHertz?: number;
  readonly seconds: number;
  readonly loudness: number;
  readonly wave?: OscillatorType;
  readonly after?: number;
}

function sound({ hertz, toHertz = hertz, seconds, loudness, wave = "sine", after = 0 }: Tone): void {
  if (!audio || !soundIsOn.peek() || document.hidden) return;
  const [start, end] = [audio.currentTime + after, audio.currentTime + after + seconds];
  const [oscillator, volume] = [audio.createOscillator(), audio.createGain()];
  oscillator.type = wave;
  oscillator.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(toHertz, end);
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, end);
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(end);
}

const tick = (): void => sound({ hertz: 1700, toHertz: 900, seconds: 0.02, loudness: 0.05, wave: "square" });
const snip = (): void =>
  sound({ hertz: 3200, toHertz: 300, seconds: 0.11, loudness: 0.14, wave: "sawtooth" });

function click(): void {
  sound({ hertz: 320, toHertz: 140, seconds: 0.08, loudness: 0.4, wave: "triangle" });
  sound({ hertz: 880, seconds: 0.12, loudness: 0.18, after: 0.05 });
}

/** Once for each time that the drawn bell swings to a side, while it swings wide. */
function ring(): void {
  for (const stroke of [0, 1, 2, 3]) {
    const after = (stroke * FINALE_MS) / 6000;
    for (const partial of PARTIALS)
      sound({
        hertz: 587 * partial,
        seconds: 1.6 / partial,
        loudness: (0.16 - 0.03 * stroke) / partial,
        after,
      });
  }
}

const whirr = (): void => sound({ hertz: 180, toHertz: 720, seconds: 0.6, loudness: 0.2, wave: "triangle" });

function fanfare(): void {
  FANFARE.forEach((hertz, note) =>
    sound({ hertz, seconds: 0.25 + 0.12 * note, loudness: 0.2, wave: "triangle", after: 0.1 * note }),
  );
}

export function turnSound(on: boolean): void {
  soundIsOn.value = on;
  write("localStorage", "sound", on ? "on" : undefined);
  wake();
  click();
}

function fastestTurn(before: BenchFrame, frame: BenchFrame): number {
  if (before.scene !== frame.scene) return 0;
  const angle = ({ snapshot }: BenchFrame, index: number): number =>
    snapshot.pieces[index]?.bodies[0]?.angle ?? 0;
  return frame.scene.equipment.reduce(
    (most, piece, index) =>
      is(piece, Trait.TOOTHED) ? Math.max(most, Math.abs(angle(frame, index) - angle(before, index))) : most,
    0,
  );
}

export function listenForSounds(source: BenchSource, outcome: Outcome): void {
  let last: BenchFrame | undefined;
  let turned = 0;
  source.onFrame((frame) => {
    const before = last;
    last = frame;
    if (!soundIsOn.peek() || !before?.attempt || !frame.attempt || !sameRun(before, frame)) return;
    if (newGrips(before, frame).length > 0) click();
    if ((frame.attempt.score?.cuts ?? 0) > (before.attempt.score?.cuts ?? 0)) snip();
    // A motor would tick on for as long as a solved puzzle is left open.
    if (outcome.phase.peek() !== "solved") turned += fastestTurn(before, frame);
    if (turned < TICK_ANGLE) return;
    turned %= TICK_ANGLE;
    tick();
  });

  let was = outcome.phase.peek();
  outcome.phase.subscribe((phase) => {
    const hasBell = source.scene.peek()?.goals.some(({ works }) => works === Goal_Machine.BELL);
    if (phase === "finale") (hasBell ? ring : whirr)();
    if (phase === "solved" && was === "finale") fanfare();
    was = phase;
  });
}
