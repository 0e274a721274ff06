import { computed } from "@preact/signals";
import type { Lesson } from "../model/lesson";
import { Rulebook } from "../model/rules";
import type { Playback } from "./playback";

type Frames = Pick<Playback, "frame" | "calmFrame" | "onFrame">;

/**
 * The same lesson, seat and connection, but with recorded frames in place of the live ones and no hand.
 * So the board and every measuring tool work in a replay without knowing of it.
 */
export function replayed(live: Lesson, frames: Frames, player?: Playback): Lesson {
  const { frame, calmFrame } = frames;
  const scene = computed(() => frame.value?.scene);
  const own: Partial<Record<keyof Lesson, unknown>> = {
    player,
    frame,
    calmFrame,
    scene,
    rules: computed(() => new Rulebook(live.isTeacher.value ? undefined : scene.value?.rules)),
    playing: computed(() => frame.value?.playing ?? false),
    run: computed(() => frame.value?.run ?? 0),
    // One's own recorded hand is drawn like any other.
    welcome: computed(() => live.welcome.value && { ...live.welcome.value, seat: -1 }),
    mayTouch: computed(() => false),
    mayRun: computed(() => false),
    place: computed(() => undefined),
    onFrame: frames.onFrame.bind(frames),
    onMessage: () => () => undefined,
    ask: live.ask.bind(live),
    point: () => undefined,
  };
  return Object.assign(Object.create(live) as Lesson, own);
}
