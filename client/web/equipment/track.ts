import { type Pose, TURN, place } from "../base/geometry";
import type { Pen } from "../drawing/pen";
import type { Track } from "../proto/scene_pb";
import { legible, pin } from "./details";
import { type Kind, LAYER, type PieceInit } from "./kind";
import { trackShaper } from "./track_handles";
import { type Stretch, centreOf, jointsOf, posesAlong, turnOf } from "./track_path";

/** Its material lies to the right of its path. */
const THICKNESS = 0.02;

const laid = (x: number, y: number, angleDeg: number, ...path: Stretch[]): PieceInit => ({
  at: { x, y },
  angleDeg,
  kind: { case: "track", value: { path } },
});

/** With true arcs, so that a ball sits on it at any zoom. */
function traceBeside({ ctx }: Pen, joints: readonly Pose[], path: readonly Stretch[], right: number): void {
  ctx.beginPath();
  joints.forEach((joint, index) => {
    const { x, y } = place(joint, 0, -right);
    ctx.lineTo(x, y);
    const stretch = path[index] ?? {};
    const [turn, centre] = [turnOf(stretch), centreOf(joint, stretch)];
    const from = joint.angle - (Math.sign(turn) * TURN) / 4;
    const radius = Math.max((stretch.radius ?? 0) + Math.sign(turn) * right, 0);
    // A canvas cuts an arc short at a full turn, and a stretch may have two.
    for (const done of turn ? [0, turn / 3, (2 * turn) / 3] : []) {
      ctx.arc(centre.x, centre.y, radius, from + done, from + done + turn / 3, turn < 0);
    }
  });
}

export const track: Kind<Track> = {
  noun: () => "equipment.track.noun",
  layer: LAYER.table,
  support: "posts",
  rubs: true,
  aims: true,
  shaper: trackShaper,
  samples: [
    {
      group: "supports",
      name: "equipment.track.ramp.name",
      add: "equipment.track.ramp.add",
      words: "equipment.track.ramp.words",
      piece: laid(-0.5, 0.2, -40, { length: 0.5 }, { radius: 0.4, turnDeg: 40 }, { length: 0.4 }),
    },
    {
      group: "supports",
      name: "equipment.track.valley.name",
      add: "equipment.track.valley.add",
      words: "equipment.track.valley.words",
      piece: laid(-0.5, 0.23, -60, { length: 0.3 }, { radius: 0.4, turnDeg: 120 }, { length: 0.3 }),
    },
    {
      group: "supports",
      name: "equipment.track.loop.name",
      add: "equipment.track.loop.add",
      words: "equipment.track.loop.words",
      piece: laid(
        -0.55,
        0.33,
        -60,
        { length: 0.6 },
        { radius: 0.3, turnDeg: 60 },
        { length: 0.15 },
        { radius: 0.18, turnDeg: 360 },
        { length: 0.4 },
      ),
    },
  ],
  outline: ({ pose }, { path }) => ({
    points: posesAlong(pose, path).map((each) => place(each, 0, -THICKNESS / 2)),
    radius: THICKNESS / 2,
  }),
  ports: () => ({}),
  draw(pen, { pose }, { path }) {
    const { wood, woodEdge, steelEdge } = pen.colours;
    const joints = jointsOf(pose, path);
    const depth = legible(pen, THICKNESS, 6, Infinity);
    const face = Math.max(0.2 * depth, 2 * pen.px);
    pen.ctx.lineCap = "butt";
    traceBeside(pen, joints, path, depth / 2);
    pen.paint(undefined, woodEdge, depth / pen.px);
    pen.paint(undefined, wood, depth / pen.px - 2.5);
    // A steel strip shows which side things run on.
    traceBeside(pen, joints, path, face / 2);
    pen.paint(undefined, steelEdge, face / pen.px);
    pen.ctx.lineCap = "round";
    joints.forEach((joint, index) => {
      const inward = index === 0 ? depth : index === path.length ? -depth : 0;
      if (depth > 8 * pen.px) pin(pen, place(joint, inward, -0.58 * depth), 0.22 * depth);
    });
  },
};
