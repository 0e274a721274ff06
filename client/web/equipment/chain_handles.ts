// How a chain is drawn, and let down or taken up. Its ends are carried by hand, as a spring's are.
import { Link2 } from "lucide";
import { ORIGIN, type Point, between, distance, lengthAlong } from "../base/geometry";
import { gently, roundTo, toMillimetres } from "../base/rounding";
import type { Chain } from "../proto/scene_pb";
import { type Shaper, shownLength } from "./shaper";

/** A chain that was straight would be infinitely taut. */
const LEAST_SLACK = 1.02;
/** The handle hangs this far below, so that the chain itself can be taken at its middle. */
const BELOW_PX = 32;

const slackEnough = (length: number, a: Point, b: Point): number =>
  Math.max(length, roundTo(LEAST_SLACK * distance(a, b), 0.001));

export const chainShaper: Shaper<Chain> = {
  field: "length",
  handles({ pose, bodies }, { length }, px) {
    const [a, b] = [bodies[1], bodies[bodies.length - 1]];
    if (!a || !b) return [];
    const at = { x: pose.x, y: pose.y - BELOW_PX * px };
    // It grows as two straight halves would, whose meeting point moved with the pointer.
    const halves = (middle: Point): number =>
      lengthAlong([a, { ...middle, y: Math.min(middle.y, (a.y + b.y) / 2) }, b]);
    return [
      {
        at,
        look: "bend",
        drag(aim) {
          const wanted = (length * halves({ x: pose.x, y: pose.y + aim.at.y - at.y })) / halves(pose);
          const made = slackEnough(gently(wanted, aim.px, length), a, b);
          return {
            values: { length: made },
            shown: { aAt: toMillimetres(a), bAt: toMillimetres(b) },
            sizes: [{ text: shownLength(made), at: aim.at }],
          };
        },
      },
    ];
  },
  sketch: {
    name: "equipment.chain.name",
    hint: "equipment.shaping.chainHint",
    icon: Link2,
    form: "stroke",
    catches: [{ port: "a" }, { port: "b" }],
    make(points, { at, px }) {
      const [first = ORIGIN] = points;
      const length = slackEnough(gently(lengthAlong(points), px), first, at);
      const [aAt, bAt] = [first, at].map(({ x, y }) => ({ x, y }));
      return {
        values: { length, aAt, bAt },
        sizes: [{ text: shownLength(length), at: between(first, at, 0.5) }],
      };
    },
  },
};
