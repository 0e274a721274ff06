/** Metres on the bench, y up; or CSS pixels on the screen, y down, where a name says so. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Pose extends Point {
  readonly angle: number;
}

export interface Box {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

/** Everything within `radius` of a point, a polyline or, if `solid`, a polygon. */
export interface Outline {
  readonly points: readonly Point[];
  readonly radius: number;
  readonly solid?: boolean;
}

export const TURN = 2 * Math.PI;
export const ORIGIN: Point = { x: 0, y: 0 };

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);
export const mix = (a: number, b: number, t: number): number => a + (b - a) * t;
export const add = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const subtract = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const scale = (a: Point, factor: number): Point => ({ x: a.x * factor, y: a.y * factor });
export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
export const heading = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);
export const between = (a: Point, b: Point, t: number): Point => ({
  x: mix(a.x, b.x, t),
  y: mix(a.y, b.y, t),
});
export const polar = (centre: Point, radius: number, angle: number): Point => ({
  x: centre.x + radius * Math.cos(angle),
  y: centre.y + radius * Math.sin(angle),
});

/** The same direction, within half a turn of zero. */
export const shortest = (angle: number): number => angle - TURN * Math.round(angle / TURN);

/** Where a point of a body's own frame lies on the bench. */
export function place(pose: Pose, x: number, y: number): Point {
  const cos = Math.cos(pose.angle);
  const sin = Math.sin(pose.angle);
  return { x: pose.x + x * cos - y * sin, y: pose.y + x * sin + y * cos };
}

/** Where a point of the bench lies in a body's own frame. */
export const localTo = (pose: Pose, { x, y }: Point): Point =>
  place({ ...ORIGIN, angle: -pose.angle }, x - pose.x, y - pose.y);

export const disc = (centre: Point, radius: number): Outline => ({ points: [centre], radius });

/** A rectangle whose middle is `rise` above the pose, in the pose's own frame. */
export function rectangle(pose: Pose, width: number, height: number, rise = 0): Outline {
  const corner = (x: number, y: number): Point => place(pose, (x * width) / 2, rise + (y * height) / 2);
  return { points: [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], radius: 0, solid: true };
}

export function nearestOnSegment(point: Point, a: Point, b: Point): Point {
  const span = subtract(b, a);
  const squared = span.x ** 2 + span.y ** 2;
  if (squared === 0) return a;
  return between(a, b, clamp(((point.x - a.x) * span.x + (point.y - a.y) * span.y) / squared, 0, 1));
}

/** Zero inside the outline. */
export function distanceTo({ points, radius, solid }: Outline, point: Point): number {
  let previous = (solid ? points[points.length - 1] : points[0]) ?? ORIGIN;
  let least = Infinity;
  let inside = false;
  for (const next of points) {
    least = Math.min(least, distance(point, nearestOnSegment(point, previous, next)));
    // From inside, a ray to the right crosses an odd number of edges.
    if (solid && previous.y > point.y !== next.y > point.y) {
      if (point.x < mix(previous.x, next.x, (point.y - previous.y) / (next.y - previous.y))) inside = !inside;
    }
    previous = next;
  }
  return inside ? 0 : Math.max(0, least - radius);
}

export function boundsOf(outlines: readonly Outline[]): Box | undefined {
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const { points, radius } of outlines) {
    for (const { x, y } of points) {
      box.left = Math.min(box.left, x - radius);
      box.right = Math.max(box.right, x + radius);
      box.bottom = Math.min(box.bottom, y - radius);
      box.top = Math.max(box.top, y + radius);
    }
  }
  return box.left <= box.right ? box : undefined;
}

export const union = (a: Box, b: Box): Box => ({
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
  top: Math.max(a.top, b.top),
});

export const grown = ({ left, right, bottom, top }: Box, by: number): Box => ({
  left: left - by,
  right: right + by,
  bottom: bottom - by,
  top: top + by,
});

export const nearestIn = (box: Box, { x, y }: Point): Point => ({
  x: clamp(x, box.left, box.right),
  y: clamp(y, box.bottom, box.top),
});

export const contains = (box: Box, { x, y }: Point): boolean =>
  x >= box.left && x <= box.right && y >= box.bottom && y <= box.top;

export const overlap = (a: Box, b: Box): boolean =>
  a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;

export const spanOf = ({ left, right, bottom, top }: Box): number => Math.max(right - left, top - bottom);

export const middleOf = (box: Box): Point => ({
  x: (box.left + box.right) / 2,
  y: (box.bottom + box.top) / 2,
});

/** Each item with the one after it. */
export function pairs<T>(items: readonly T[]): [T, T][] {
  return items.slice(1).map((next, index) => [items[index] as T, next]);
}

export const lengthAlong = (points: readonly Point[]): number =>
  pairs(points).reduce((sum, [a, b]) => sum + distance(a, b), 0);
