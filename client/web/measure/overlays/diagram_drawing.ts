// A free-body diagram, drawn in pixels with y up.
import {
  ORIGIN,
  type Point,
  add,
  boundsOf,
  distance,
  distanceTo,
  middleOf,
  scale,
  subtract,
} from "../../base/geometry";
import type { Pen } from "../../drawing/pen";
import { outlineOf } from "../../equipment/catalogue";
import type { Part } from "../../model/part";
import { type NamedForce, sizeOf } from "../readings/forces";
import { type Arrow, KEY_PX, drawArrow, drawAxes } from "./arrow_drawing";

export interface FreeBody {
  readonly part: Part;
  readonly forces: readonly NamedForce[];
  readonly net: Point;
  /** The direction of the axes that the forces are split along, if they are. */
  readonly axes?: number;
}

/** Shares of the picture's height: from the middle to the body's furthest point, and the longest arrow. */
const [BODY, LONG_BODY, ARROW] = [0.16, 0.26, 0.36];
const POLYGON = 0.7;

function drawForce(
  pen: Pen,
  { kind, name, force }: NamedForce,
  from: Point,
  pxPerNewton: number,
  axes?: number,
): void {
  const arrow: Arrow = {
    kind: "force",
    from,
    vector: force,
    colour: pen.colours.forces[kind] ?? pen.colours.ink,
  };
  drawArrow(pen, arrow, KEY_PX / pxPerNewton, { axes, label: name, bareComponents: true });
}

/** Each force at the place where it acts. `newtons` is the size of the longest arrow. */
export function drawOnBody(pen: Pen, { part, forces, axes }: FreeBody, newtons: number): void {
  const { height } = pen.view;
  const { points, radius, solid } = outlineOf(part);
  const reach = Math.max(...points.map((point) => distance(point, part.pose) + radius), 1e-3);
  const girth = distanceTo({ points, radius: 0 }, part.pose) + radius;
  // A rod needs length, to show how far apart its forces act.
  const zoom = (height * (reach > 5 * girth ? LONG_BODY : BODY)) / reach;
  const shrunk = (point: Point): Point => scale(subtract(point, part.pose), zoom);
  const outline = { points: points.map(shrunk), radius: radius * zoom, solid };
  if (axes !== undefined) drawAxes(pen, ORIGIN, axes, 0.42 * height);
  if (solid) pen.polygon(outline.points, pen.colours.line);
  pen.halo(outline, pen.colours.line, 2);
  pen.reserve(outline, "part");
  // Shorter all round if one from the body's end would leave the picture.
  const room = forces.map(
    ({ at, force }) => (height / 2 - 2 - Math.sign(force.y) * shrunk(at).y) / Math.abs(force.y),
  );
  const pxPerNewton = Math.min((ARROW * height) / newtons, ...room);
  for (const force of forces) drawForce(pen, force, shrunk(force.at), pxPerNewton, axes);
}

/** Each force from the tip of the last. Forces in balance close the figure, and otherwise their sum does. */
export function drawTipToTail(pen: Pen, { forces, net }: FreeBody): void {
  const corners = forces.reduce(
    (all, { force }, index) => [...all, add(all[index] ?? ORIGIN, force)],
    [ORIGIN],
  );
  const box = boundsOf([{ points: corners, radius: 0 }]);
  const span = box ? Math.max(box.right - box.left, box.top - box.bottom) : 0;
  if (!box || span === 0) return;
  const zoom = (POLYGON * Math.min(pen.view.width, pen.view.height)) / span;
  // Forces along one line would cover each other, so each is a little further aside.
  const isLine = forces.every(({ force }) =>
    forces.every((other) => Math.abs(force.x * other.force.y - force.y * other.force.x) < 0.02 * span ** 2),
  );
  const aside = !isLine
    ? ORIGIN
    : box.top - box.bottom > box.right - box.left
      ? { x: 12, y: 0 }
      : { x: 0, y: 12 };
  const start = (index: number, corner = corners[index] ?? ORIGIN): Point =>
    add(scale(subtract(corner, middleOf(box)), zoom), scale(aside, index - forces.length / 2));
  const inside = scale(corners.map((_, index) => start(index)).reduce(add), 1 / corners.length);
  forces.forEach((force, index) => {
    const colour = pen.colours.forces[force.kind] ?? pen.colours.ink;
    drawArrow(pen, { kind: "force", from: start(index), vector: force.force, colour }, KEY_PX / zoom);
    if (sizeOf(force.force) * zoom < 2) return;
    const middle = add(start(index), scale(force.force, zoom / 2));
    // Square to the arrow, and outside the figure.
    const outward = subtract(middle, inside);
    const isSteep = Math.abs(force.force.y) > 0.4 * Math.abs(force.force.x);
    const side = isSteep ? (outward.x < 0 ? "left" : "right") : outward.y < 0 ? "below" : "above";
    pen.tag(force.name, middle, { colour, side, gapPx: 9 });
  });
  const from = start(forces.length, ORIGIN);
  drawArrow(pen, { kind: "force", from, vector: net, colour: pen.colours.ink, isNet: true }, KEY_PX / zoom);
}
