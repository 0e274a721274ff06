// The legs, stands and panels that fixed parts are seen to be held by. They are scenery, and meet nothing.
import {
  type Box,
  type Outline,
  type Point,
  boundsOf,
  clamp,
  distance,
  distanceTo,
  grown,
  middleOf,
  mix,
  nearestOnSegment,
  overlap,
  pairs,
  union,
} from "../../base/geometry";
import type { Pen } from "../../drawing/pen";
import { frameOf, kindOf, outlineOf } from "../../equipment/catalogue";
import type { Support } from "../../equipment/kind";
import { type Part, partOf } from "../../model/part";
import { Trait, is } from "../../model/schema";

/** The width of the line round what is filled, which rounds its corners. */
const SHEET = 0.048;
/** Each with its width in metres, from the back to the front. */
const MEMBERS = [
  ["wedge", "propLight", SHEET],
  ["tube", "stand", 0.024],
  ["tube", "standLight", 0.008],
  ["clamp", "stand", 0.042],
  ["leg", "prop", 0.05],
  ["panel", "prop", 0.062],
  ["panel", "propLight", SHEET],
  ["screw", "prop", 0.02],
] as const;

/** In metres: a part this near to a surface is fixed to that, and wheels this near share a panel. */
const BRACKET = 0.14;
const PANEL_GAP = 0.5;
/** Parts hang from one crossbar if it is no further off than this. */
const BAR_REACH = { across: 2.5, down: 0.4 };
/** Below the first height a part stands on a post, and above the second it hangs. Between them the highest do. */
const HANGS_FROM = [0.25, 0.9] as const;
const LEG_GAP = 2.4;
const MOST_LEGS = 40;
/** On a bench more crowded than this, supports would only be clutter. */
const MOST_PARTS = 60;

type Paths = Record<(typeof MEMBERS)[number][0], Path2D>;

interface Held {
  readonly by?: Support;
  readonly at: Point;
  readonly outline: Outline;
  readonly box: Box;
}

/** Through points that are given as x, y, x, y. */
function join(path: Path2D, ...places: number[]): void {
  for (let index = 0; index < places.length; index += 2)
    path[index ? "lineTo" : "moveTo"](places[index] ?? 0, places[index + 1] ?? 0);
}

const edgesOf = ({ points, solid }: Outline): [Point, Point][] =>
  pairs(solid ? [...points, ...points.slice(0, 1)] : points);

function stand(paths: Paths, x: number, y: number): void {
  join(paths.tube, x, 0, x, y);
  join(paths.clamp, x - 0.07, 0, x + 0.07, 0);
}

function addLegs(paths: Paths, { outline, box: { left, right, bottom }, by }: Held): void {
  const edges = edgesOf(outline);
  const underside = (x: number): number =>
    Math.min(
      ...edges.map(([a, b]) => (a.x < x === b.x < x ? Infinity : mix(a.y, b.y, (x - a.x) / (b.x - a.x)))),
    );
  const inset = Math.min(0.1 * (right - left), 0.2);
  const gaps =
    right - left < 0.2
      ? 0
      : Math.min(Math.ceil((right - left) / (by === "legs" ? LEG_GAP : LEG_GAP / 4)), MOST_LEGS);
  const tops = Array.from({ length: gaps + 1 }, (_, leg) => {
    const x = mix(left + inset, right - inset, gaps ? leg / gaps : 0.5);
    return { x, y: Number.isFinite(underside(x)) ? underside(x) : bottom };
  });
  for (const { x, y } of tops) {
    if (by === "legs") join(paths.leg, x, 0, x, y);
    else stand(paths, x, y);
  }
  // Under a level table this is its apron, and under a slope a wedge.
  for (const [a, b] of by === "legs" ? pairs(tops) : []) {
    const low = Math.min(a.y, b.y) - 0.03;
    join(paths.wedge, a.x + 0.01, low, a.x + 0.01, a.y - 0.005, b.x - 0.01, b.y - 0.005, b.x - 0.01, low);
    join(paths.leg, a.x, low, b.x, low);
  }
}

function addPanel(paths: Paths, { left, right, bottom, top }: Box): void {
  join(paths.panel, left, bottom, left, top, right, top, right, bottom, left, bottom);
  for (const x of [mix(left, right, 0.12), mix(left, right, 0.88)]) join(paths.leg, x, 0, x, bottom);
  for (const x of [left + 0.01, right - 0.01])
    for (const y of [bottom + 0.01, top - 0.01]) join(paths.screw, x, y, x + 1e-4, y);
}

/** A lab stand with an arm for one part, on its side away from `middle`; and for several a bar between two. */
function addFrame(paths: Paths, row: readonly Held[], middle: number): void {
  const { left, right, top } = row.map(({ box }) => box).reduce(union);
  const y = top + 0.03;
  const aside = Math.min(0.15 + 0.15 * y, 0.4);
  const uprights =
    row.length > 1 ? [left - aside, right + aside] : [left > middle ? right + aside : left - aside];
  const ends = [...uprights, ...row.map(({ at }) => at.x)];
  join(paths.tube, Math.min(...ends) - 0.05, y, Math.max(...ends) + 0.05, y);
  for (const x of uprights) stand(paths, x, y + 0.04);
  for (const x of ends) join(paths.clamp, x - 0.006, y, x + 0.006, y);
  for (const { at } of row) join(paths.tube, at.x, y, at.x, at.y);
}

/** Groups that a part is near become one. */
function grouped(
  all: readonly Held[],
  isNear: (member: Held, other: Held, first: Held) => boolean,
): Held[][] {
  let groups: Held[][] = [];
  for (const held of all) {
    const near = groups.filter((group) => group.some((member) => isNear(member, held, group[0] as Held)));
    groups = [...groups.filter((group) => !near.includes(group)), [...near.flat(), held]];
  }
  return groups;
}

function pathsFor(parts: readonly Part[]): Paths {
  const paths = Object.fromEntries(MEMBERS.map(([member]) => [member, new Path2D()])) as Paths;
  const all = parts.flatMap((part): Held[] => {
    const outline = outlineOf(part);
    const box = boundsOf([outline]);
    return box ? [{ by: kindOf(part.piece).support, at: frameOf(part), outline, box }] : [];
  });
  const heldBy = (...kinds: Support[]): Held[] => all.filter(({ by }) => by && kinds.includes(by));
  const surfaces = heldBy("legs", "posts");
  for (const held of surfaces) {
    const { by, box, outline } = held;
    const restsOn = (other: Held): boolean =>
      other.by === "legs" && outline.points.some((point) => distanceTo(other.outline, point) < 0.03);
    const isPropped = (outline.solid && box.bottom < 0.03) || surfaces.some(restsOn);
    if (by === "legs" ? box.top > 0.06 : !isPropped) addLegs(paths, held);
  }
  const panels = grouped(heldBy("panel"), (a, b) => overlap(grown(a.box, PANEL_GAP), b.box))
    .filter((group) => group.length > 1)
    .map((group) => group.map(({ box }) => box).reduce(union));
  for (const panel of panels) addPanel(paths, panel);

  const whole = boundsOf(all.map(({ outline }) => outline));
  const edges = surfaces.flatMap(({ outline }) => edgesOf(outline));
  const hanging = heldBy("bar", "arm", "stand", "panel").filter(({ by, at }) => {
    if (panels.some((panel) => overlap(panel, { left: at.x, right: at.x, bottom: at.y, top: at.y })))
      return false;
    const [foot] = edges
      .map(([a, b]) => nearestOnSegment(at, a, b))
      .sort((a, b) => distance(a, at) - distance(b, at));
    if (foot && distance(foot, at) < BRACKET) join(paths.tube, at.x, at.y, foot.x, foot.y);
    else if (by === "bar" ? at.y < clamp(0.8 * (whole?.top ?? 0), ...HANGS_FROM) : by !== "arm")
      stand(paths, at.x, at.y);
    else return true;
    return false;
  });
  const rows = grouped(
    hanging.sort((a, b) => b.at.y - a.at.y),
    (a, b, first) => Math.abs(a.at.x - b.at.x) < BAR_REACH.across && first.at.y - b.at.y < BAR_REACH.down,
  );
  for (const row of rows) addFrame(paths, row, whole ? middleOf(whole).x + 0.05 : 0);
  return paths;
}

let kept: { parts: readonly Part[]; paths: Paths } | undefined;

export function drawSupports(pen: Pen, parts: readonly Part[]): void {
  // One that swings or shakes is taken as it was set up, so that its stand keeps still.
  const fixed = parts
    .filter(({ piece }) => kindOf(piece).support && is(piece, Trait.MOUNTED))
    .map((part) => (is(part.piece, Trait.TRAVELS) ? partOf(part.piece) : part));
  if (fixed.length === 0 || fixed.length > MOST_PARTS) return;
  const isAsKept = ({ piece, pose }: Part, index: number): boolean => {
    const was = kept?.parts[index];
    return was?.piece === piece && distance(was.pose, pose) < 1e-4;
  };
  if (kept?.parts.length !== fixed.length || !fixed.every(isAsKept))
    kept = { parts: fixed, paths: pathsFor(fixed) };
  const { ctx, colours } = pen;
  for (const [member, colour, width] of MEMBERS) {
    ctx.fillStyle = ctx.strokeStyle = colours[colour];
    ctx.lineWidth = width;
    if (width === SHEET) ctx.fill(kept.paths[member]);
    ctx.stroke(kept.paths[member]);
  }
}
