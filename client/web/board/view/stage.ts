import { effect } from "@preact/signals";
import { ORIGIN, type Point, boundsOf, contains, overlap } from "../../base/geometry";
import { palette } from "../../drawing/palette";
import { Pen, prefersStillness, readTextScale, textScale } from "../../drawing/pen";
import { pixelDensity } from "../../drawing/view";
import { drawParts } from "../../equipment/stacking";
import type { Moment } from "../../model/moment";
import type { Part } from "../../model/part";
import { sameRun } from "../../net/frame";
import type { BenchSession } from "../bench_session";
import { drawBoard, drawPlaces, drawScale } from "./backdrop";
import { isClose } from "./camera";
import { isFromAbove } from "./extent";
import { moversBetween, wholeSightOf } from "./sight";
import { drawSpecks } from "./specks";

/** The hint and the scale lie along the foot of the board. */
const HINT_PX = 30;

/** After a longer wait between two pictures, the view changes only as much as in this one. */
const LONGEST_PICTURE_MS = 50;

/** Keeps a canvas showing the bench, and draws nothing while nothing changes. */
export class Stage {
  private request?: number;
  private ctx?: CanvasRenderingContext2D | null;
  private stale = true;
  private refreshedMs = 0;
  /** The top left and bottom right corner of each thing that floats over the canvas. */
  private covered: [Point, Point][] = [];
  private cardsPx = ORIGIN;
  /** The plan's step when the run on the screen began. */
  private stepOfRun?: number;
  private unwatchPicture?: () => void;
  private readonly unwatchFrames: () => void;
  private readonly unwatchFollowing: () => void;
  private readonly resizes = new ResizeObserver(() => this.resize());

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly bench: BenchSession,
    /** Its children float over the canvas, and labels keep out from under them. */
    private readonly cards?: Element | null,
    /** So does this, though the view takes no notice of it. */
    private readonly buttons?: Element | null,
  ) {
    this.stepOfRun = bench.source.place.peek()?.step;
    this.resizes.observe(canvas);
    if (cards) this.resizes.observe(cards);
    this.unwatchFrames = bench.source.onFrame(() => this.schedule());
    this.unwatchFollowing = bench.camera.follows.subscribe(() => this.schedule());
  }

  close(): void {
    this.resizes.disconnect();
    this.unwatchFrames();
    this.unwatchFollowing();
    this.unwatchPicture?.();
    cancelAnimationFrame(this.request ?? 0);
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.canvas.width = Math.round(clientWidth * pixelDensity());
    this.canvas.height = Math.round(clientHeight * pixelDensity());
    // A projector draws a small picture large, so that its labels and ropes grow too.
    const height = Number(getComputedStyle(this.canvas).getPropertyValue("--picture-height")) || Infinity;
    const zoom = Math.max(clientHeight / height, 1);
    this.canvas.parentElement?.style.setProperty("--picture-zoom", `${zoom}`);
    const { x, y } = this.canvas.getBoundingClientRect();
    const cornersOf = (element: Element): [Point, Point] => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return [
        { x: (left - x) / zoom, y: (top - y) / zoom },
        { x: (right - x) / zoom, y: (bottom - y) / zoom },
      ];
    };
    this.covered = Array.from(this.cards?.children ?? [], cornersOf);
    const cards = boundsOf([
      { points: this.covered.filter(([a, b]) => a.x < b.x && b.y > 1).flat(), radius: 0 },
    ]);
    if (this.buttons) this.covered.push(cornersOf(this.buttons));
    // A card that comes with a press must not move the bench under the hand.
    if (!this.bench.gesture.peek())
      this.cardsPx = cards ? { x: clientWidth / zoom - cards.left, y: cards.top } : ORIGIN;
    this.bench.camera.resize(clientWidth / zoom, clientHeight / zoom, this.cardsPx);
    textScale.value = readTextScale();
    // Resizing clears the canvas, which would flash if it waited for the next animation frame.
    this.stale = true;
    this.refresh(performance.now());
  }

  private schedule(): void {
    this.request ??= requestAnimationFrame((nowMs) => {
      this.request = undefined;
      this.refresh(nowMs);
    });
  }

  private invalidate(): void {
    this.stale = true;
    this.schedule();
  }

  private refresh(nowMs: number): void {
    const { bench } = this;
    const shown = bench.moment;
    const moment = (bench.moment = bench.source.player.moment(nowMs));
    const seconds = Math.min(nowMs - this.refreshedMs, LONGEST_PICTURE_MS) / 1000;
    this.refreshedMs = nowMs;
    if (moment) this.aim(shown, moment);
    if (moment && shown && seconds > 0) this.widen(shown, moment, seconds);
    if (this.stale || !looksSame(shown, moment)) this.drawWatching(nowMs, moment);
    if (bench.source.player.moving) this.schedule();
  }

  private aim(shown: Moment | undefined, moment: Moment): void {
    const { bench } = this;
    const { camera } = bench;
    const { scene, parts, to } = moment;
    if (to !== shown?.to)
      camera.allow(
        scene,
        parts.map(({ pose }) => pose),
      );
    if (!(shown && sameRun(shown.to, to))) {
      camera.goHome();
      const [step, whole] = [bench.source.place.peek()?.step, bench.wholeSight()];
      const isInView = ({ pose, cord }: Part): boolean =>
        (cord?.points ?? [pose]).every((point) => contains(camera.view.peek().box, point));
      const leftBehind = !overlap(whole, camera.view.peek().box);
      if (!shown || step !== this.stepOfRun || isOtherScene(shown, moment) || leftBehind) camera.frame(whole);
      // A view that was fitted late in the last run may miss where the parts start.
      else if (camera.isLeftAlone && isClose(whole) && !parts.every(isInView))
        camera.frame(wholeSightOf(parts, scene, []));
      this.stepOfRun = step;
    }
    // A view that moved under one's own hand would carry the hand along with it.
    const index = bench.gesture.peek() ? -1 : parts.findIndex(({ id }) => id === camera.follows.peek());
    const { vx = 0, vy = 0 } = to.snapshot.pieces[index]?.bodies[0] ?? {};
    camera.keepUp(parts[index]?.pose, Math.hypot(vx, vy) * to.speed);
  }

  private widen(shown: Moment, moment: Moment, seconds: number): void {
    const { camera, gesture, placing } = this.bench;
    if (!camera.isLeftAlone || gesture.peek() || placing.peek()) return;
    if (camera.keepInSight(moversBetween(shown, moment), seconds, prefersStillness())) this.invalidate();
  }

  /** Draws inside an effect, so that a change of any signal that the picture read asks for a new one. */
  private drawWatching(nowMs: number, moment: Moment | undefined): void {
    let drawn = false;
    this.stale = false;
    this.unwatchPicture?.();
    this.unwatchPicture = effect(() => {
      if (drawn) return this.invalidate();
      drawn = true;
      this.draw(nowMs, moment);
    });
  }

  private draw(nowMs: number, moment: Moment | undefined): void {
    const { bench } = this;
    const ctx = (this.ctx ??= this.canvas.getContext("2d", { alpha: false }));
    if (!ctx) return;
    const pen = new Pen(ctx, bench.camera.view.value, palette(), nowMs);
    const fromAbove = isFromAbove(moment?.scene);
    const parts = bench.asDrafted(moment?.parts ?? []);
    drawBoard(pen, fromAbove, parts);
    if (!moment) return;
    drawPlaces(pen, fromAbove);
    for (const draw of bench.all("underlays")) draw(pen, moment);
    const { connections, rules, goals } = moment.scene;
    const isTerse = (id: string): boolean => goals.length > 0 && bench.selection.value !== id;
    drawParts(pen, parts, connections, moment.readings.pieces, rules, moment.to, isTerse);
    drawSpecks(pen, moment.parts);
    for (const draw of bench.all("overlays")) draw(pen, moment);
    for (const instrument of bench.all("instruments")) instrument.draw?.(pen, moment);
    for (const tool of bench.all("tools")) tool.draw?.(pen, moment);
    const { left, right, bottom } = pen.sight;
    pen.reserve({ points: [left, right].map((x) => ({ x, y: bottom })), radius: HINT_PX * pen.px }, "part");
    pen.drawTags(
      this.covered.flatMap(
        (corners) =>
          boundsOf([{ points: corners.map((corner) => pen.view.toBench(corner)), radius: 3 * pen.px }]) ?? [],
      ),
    );
    drawScale(pen, fromAbove);
    if (pen.animating) this.invalidate();
  }
}

/** A reset leaves the view alone, but loading a scene, which also starts a run, must not. */
function isOtherScene(shown: Moment, next: Moment): boolean {
  if (shown.to.bench !== next.to.bench) return true;
  const known = new Set(shown.parts.map(({ id }) => id));
  return shown.scene.title !== next.scene.title || !next.parts.some(({ id }) => known.has(id));
}

function looksSame(a: Moment | undefined, b: Moment | undefined): boolean {
  if (a === b) return true;
  if (!a || !b || a.hands.length + b.hands.length > 0) return false;
  const { snapshot } = b.to;
  return a.readings === b.readings && [a.from, a.to, b.from].every((frame) => frame.snapshot === snapshot);
}
