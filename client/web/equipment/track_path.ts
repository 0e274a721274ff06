// Where a track's path runs. Each pose is a place on the running face, with the path's heading there.
import { type Point, type Pose, TURN, place } from "../base/geometry";
import type { Track_Stretch } from "../proto/scene_pb";

export type Stretch = Pick<Track_Stretch, "length" | "radius" | "turnDeg">;

/** The most that a path turns between two of its drawn points. */
const ARC_STEP = TURN / 72;
/** And the most that it strays from the line between them, in metres. */
const STRAY = 0.003;

/** In radians, positive to the left, and 0 for a straight. */
export const turnOf = ({ turnDeg = 0 }: Stretch): number => (turnDeg * TURN) / 360;

export const lengthOf = (stretch: Stretch): number =>
  stretch.length ?? (stretch.radius ?? 0) * Math.abs(turnOf(stretch));

/** The centre of an arc that begins at `start`. */
export const centreOf = (start: Pose, stretch: Stretch): Point =>
  place(start, 0, Math.sign(turnOf(stretch)) * (stretch.radius ?? 0));

/** A share of the way along a stretch that begins at `start`. Its heading counts whole turns. */
export function along(start: Pose, stretch: Stretch, share = 1): Pose {
  const turned = share * turnOf(stretch);
  const leftward = Math.sign(turned) * (stretch.radius ?? 0);
  const { x, y } = turned
    ? place(start, leftward * Math.sin(turned), leftward * (1 - Math.cos(turned)))
    : place(start, share * lengthOf(stretch), 0);
  return { x, y, angle: start.angle + turned };
}

/** Where each stretch begins, and then where the last one ends. */
export function jointsOf(start: Pose, path: readonly Stretch[]): Pose[] {
  let joint = start;
  return [start, ...path.map((stretch) => (joint = along(joint, stretch)))];
}

/** The whole path, closely enough that straight lines between the poses look like it. */
export function posesAlong(start: Pose, path: readonly Stretch[]): Pose[] {
  const joints = jointsOf(start, path);
  const within = path.flatMap((stretch, index) => {
    const most = Math.min(ARC_STEP, Math.sqrt((8 * STRAY) / (stretch.radius ?? 0)));
    const steps = Math.ceil(Math.abs(turnOf(stretch)) / most) || 1;
    return Array.from({ length: steps }, (_, step) =>
      along(joints[index] ?? start, stretch, (step + 1) / steps),
    );
  });
  return [start, ...within];
}
