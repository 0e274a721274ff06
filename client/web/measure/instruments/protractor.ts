import { type Point, TURN, add, distance, heading, polar, shortest, subtract } from "../../base/geometry";
import { DEGREE } from "../../base/rounding";
import type { Touch } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import type { Pen } from "../../drawing/pen";
import { portsOf } from "../../equipment/catalogue";
import { type Part, tiedTo } from "../../model/part";
import { Trait, is } from "../../model/schema";
import { formatReading } from "../numbers/format";
import { type Drag, HANDLE_PX, Placed, drawHandle, squared } from "./placed";

/** Directions are in radians, anticlockwise from the right. */
interface ProtractorState {
  readonly centre: Point;
  /** The fixed piece that it was put on, and goes with; at one of its ports, or else at its middle. */
  readonly on?: { readonly id: string; readonly port?: string };
  /** Where the scale has its zero. */
  readonly base: number;
  /** Where the arm points while it follows no part. */
  readonly arm: number;
  readonly follows?: string;
}

const RADIUS_PX = 84;
/** The handles are on different circles, so that both can be reached at an angle of zero. */
const BASE_PX = RADIUS_PX + 14;
const ARM_PX = RADIUS_PX + 46;
const SNAP_PX = 8;

/** The arm points at a part; or, from the part's own centre, along it. */
function armOf({ centre, arm }: ProtractorState, part?: Part): number {
  if (!part) return arm;
  return distance(centre, part.pose) < 1e-3 ? part.pose.angle : heading(centre, part.pose);
}

export class Protractor extends Placed<ProtractorState> {
  constructor(bench: BenchSession) {
    super(bench, ".protractor");
  }

  format(degrees: number): string {
    return this.inDigits(degrees, "°", formatReading);
  }

  protected placeBy(part: Part | undefined): ProtractorState {
    const hung = part && this.pendulumOf(part);
    if (hung) return { ...hung, ...this.snapped(hung.centre, 1e-6), base: -TURN / 4, arm: -TURN / 4 };
    const free = { centre: this.bench.camera.view.peek().centre, base: 0, arm: 45 * DEGREE };
    return part && !part.cord ? { ...free, ...this.snapped(part.pose, 1e-6), follows: part.id } : free;
  }

  protected override asItLies(state: ProtractorState): ProtractorState {
    const mount = this.followed({ follows: state.on?.id });
    if (!mount) return state;
    const { x, y } = portsOf(mount)[state.on?.port ?? ""] ?? mount.pose;
    return { ...state, centre: { x, y } };
  }

  protected measure(state: ProtractorState, followed: Part | undefined): number {
    return shortest(armOf(state, followed) - state.base) / DEGREE;
  }

  protected handleAt({ at, reach }: Touch, state: ProtractorState): Drag<ProtractorState> | undefined {
    const { centre, base } = state;
    const { px } = this;
    const near = (point: Point): boolean => distance(at, point) < Math.max(reach, (HANDLE_PX + 2) * px);
    const arm = armOf(state, this.bench.part(state.follows));
    if (near(polar(centre, ARM_PX * px, arm)))
      return (to) => ({ follows: undefined, arm: heading(centre, to) });
    if (near(polar(centre, BASE_PX * px, base))) return (to) => ({ base: squared(heading(centre, to)) });
    // The middle lets presses through, to the parts that are being measured.
    const onScale = Math.abs(distance(at, centre) / px - (RADIUS_PX - 16)) < 16;
    return onScale ? (to) => this.snapped(add(centre, subtract(to, at)), SNAP_PX * px) : undefined;
  }

  protected paint(pen: Pen, state: ProtractorState, followed: Part | undefined): void {
    const { centre, base } = state;
    const { px, ctx, colours } = pen;
    const at = (radiusPx: number, angle: number): Point => polar(centre, radiusPx * px, angle);
    pen.faded(0.8, () => pen.arc(centre, (RADIUS_PX - 16) * px, 0, TURN, colours.brassLight, 32));
    pen.disc(centre, RADIUS_PX * px, undefined, colours.brassEdge);
    ctx.beginPath();
    for (let degrees = 0; degrees < 360; degrees += 5) {
      const lengthPx = degrees % 30 === 0 ? 10 : degrees % 10 === 0 ? 7 : 4;
      const [foot, tip] = [
        at(RADIUS_PX, base + degrees * DEGREE),
        at(RADIUS_PX - lengthPx, base + degrees * DEGREE),
      ];
      ctx.moveTo(foot.x, foot.y);
      ctx.lineTo(tip.x, tip.y);
    }
    pen.paint(undefined, colours.ink, 1);
    for (let degrees = -150; degrees <= 180; degrees += 30) {
      pen.text(String(Math.abs(degrees)), at(RADIUS_PX - 21, base + degrees * DEGREE), colours.ink, 10);
    }

    const arm = armOf(state, followed);
    const angle = shortest(arm - base);
    pen.arc(centre, 34 * px, base + Math.min(angle, 0), base + Math.max(angle, 0), colours.accent, 2);
    pen.dashed(() => pen.line([centre, at(BASE_PX, base)], colours.accent, 1.5));
    pen.line([centre, at(ARM_PX, arm)], colours.accent, 2);
    drawHandle(pen, at(BASE_PX, base));
    drawHandle(pen, at(ARM_PX, arm));
    pen.tag(this.format(this.misread(angle / DEGREE)), at(ARM_PX, arm), {
      side: Math.cos(arm) < -0.7 ? "left" : "right",
      gapPx: HANDLE_PX + 4,
      background: colours.accent,
      colour: colours.onAccent,
    });
  }

  /** For a straight rope, or what hangs on one: its upper end, and the part on its lower end. */
  private pendulumOf({ id }: Part): Pick<ProtractorState, "centre" | "follows"> | undefined {
    const { moment } = this.bench;
    for (const rope of moment?.parts ?? []) {
      const [a, b, more] = rope.cord?.route ?? [];
      if (!moment || !a || !b || more || a.piece) continue;
      const follows = tiedTo(moment.scene, `${rope.id}.${a.y < b.y ? "a" : "b"}`);
      const { x, y } = a.y < b.y ? b : a;
      if (follows !== undefined && (rope.id === id || follows === id)) return { centre: { x, y }, follows };
    }
    return undefined;
  }

  /** Onto a part's centre or port, if one is close. */
  private snapped(point: Point, reach: number): Pick<ProtractorState, "centre" | "on"> {
    const close = (this.bench.moment?.parts ?? [])
      .flatMap((part) => [
        ...Object.entries(portsOf(part)).map(([port, at]) => ({ part, port, at })),
        { part, port: undefined, at: part.pose },
      ])
      .filter(({ at }) => distance(at, point) < reach);
    const mount = close.find(({ part }) => is(part.piece, Trait.MOUNTED));
    const { x, y } = (mount ?? close[0])?.at ?? point;
    return { centre: { x, y }, on: mount && { id: mount.part.id, port: mount.port } };
  }
}
