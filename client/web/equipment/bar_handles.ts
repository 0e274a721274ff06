// How straight and slender things are laid at any angle and length, by their ends.
import { Slash } from "lucide";
import {
  ORIGIN,
  type Point,
  type Pose,
  TURN,
  distance,
  heading,
  localTo,
  nearestOnSegment,
  place,
  polar,
  shortest,
} from "../base/geometry";
import { DEGREE, gentleAngle, gently, roundTo } from "../base/rounding";
import { t } from "../base/text";
import type { Launcher, Rack, Rail, Rod, Table } from "../proto/scene_pb";
import { type Aim, type Catch, type Handle, type Shape, type Shaper, type Size, shownLength } from "./shaper";

const LEAST_LENGTH = 0.02;
const ROD_ENDS = [
  { port: "a", clearance: 0.01 },
  { port: "b", clearance: 0.01 },
] as const;
const AIMING_PX = 90;

function sizeOf(length: number, angle: number, at: Point): Size[] {
  const slope = roundTo(Math.abs(shortest(2 * angle)) / 2 / DEGREE, 0.1);
  return [{ text: t("equipment.shaping.lineSize", { length: shownLength(length), slope }), at }];
}

const endsOf = (pose: Pose, length: number): [Point, Point] => [
  place(pose, -length / 2, 0),
  place(pose, length / 2, 0),
];

const directionOf = (pivot: Point, { at, px, caught }: Aim): number =>
  caught ? heading(pivot, at) : gentleAngle(heading(pivot, at), distance(pivot, at) / px);

const roundLength = (length: number, { px, caught }: Aim, ...meaningful: number[]): number =>
  Math.max(caught ? roundTo(length, 1e-4) : gently(length, px, ...meaningful), LEAST_LENGTH);

interface Bar<Spec> {
  readonly field: string;
  lengthOf(spec: Spec): number;
  /** The nearest that it can be. */
  withLength(length: number, spec: Spec): Partial<Spec>;
  readonly ends?: readonly [Catch, Catch];
}

/** It turns about its other end, or about the one place where it is pinned. Pinned twice, it has no handles. */
function byItsEnds<Spec>(bar: Bar<Spec>): Shaper<Spec> {
  return {
    field: bar.field,
    handles({ pose }, spec, _, pins) {
      const length = bar.lengthOf(spec);
      const [pin, ...others] = Object.values(pins);
      if (pin && others.some((other) => distance(pin, other) > LEAST_LENGTH / 10)) return [];
      return [-1, 1].flatMap((side, index): Handle | [] => {
        const [end, far] = [place(pose, (side * length) / 2, 0), place(pose, (-side * length) / 2, 0)];
        const isAt = (point: Point): boolean => pin !== undefined && distance(pin, point) < LEAST_LENGTH / 2;
        if (isAt(end)) return [];
        // Between its ends, a pin stays as far from the middle as it is.
        const offset = pin && !isAt(far) ? localTo(pose, pin).x : undefined;
        const pivot = offset === undefined ? far : place(pose, offset, 0);
        const drag = (aim: Aim): Shape => {
          const reach = distance(pivot, aim.at);
          const wanted = offset === undefined ? reach : 2 * (reach + side * offset);
          const values = bar.withLength(roundLength(wanted, aim, length), spec);
          const made = bar.lengthOf({ ...spec, ...values });
          const angle = shortest(directionOf(pivot, aim) + (side < 0 ? TURN / 2 : 0));
          const middle = polar(pivot, offset === undefined ? (side * made) / 2 : -offset, angle);
          return {
            values,
            pose: { ...middle, angle },
            pinned: pin !== undefined,
            sizes: sizeOf(made, angle, middle),
          };
        };
        return { at: end, look: "point", moves: true, catches: bar.ends?.[index], drag };
      });
    },
  };
}

const BY_LENGTH: Bar<{ length: number }> = {
  field: "length",
  lengthOf: ({ length }) => length,
  withLength: (length) => ({ length }),
};

export const tableShaper: Shaper<Table> = {
  ...byItsEnds(BY_LENGTH),
  face: ({ pose }, { length }, near) => ({
    ...nearestOnSegment(near, ...endsOf(pose, length)),
    angle: pose.angle,
  }),
};

export const railShaper: Shaper<Rail> = {
  ...byItsEnds(BY_LENGTH),
  axis: ({ pose }, { length }) => ({ ends: endsOf(pose, length), port: "slide" }),
};

const BY_TEETH: Bar<Rack> = {
  field: "teeth",
  lengthOf: ({ teeth, module = 0 }) => teeth * Math.PI * module,
  withLength: (length, { module = 0 }) => ({ teeth: Math.max(Math.round(length / Math.PI / module), 2) }),
};

export const rackShaper: Shaper<Rack> = {
  ...byItsEnds(BY_TEETH),
  axis: ({ pose }, spec) => ({ ends: endsOf(pose, BY_TEETH.lengthOf(spec)), port: "teeth" }),
};

export const rodShaper: Shaper<Rod> = {
  ...byItsEnds({ ...BY_LENGTH, ends: ROD_ENDS }),
  axis: ({ pose }, { length }) => ({ ends: endsOf(pose, length) }),
  sketch: {
    name: "equipment.rod.name",
    hint: "equipment.shaping.rodHint",
    icon: Slash,
    form: "line",
    catches: ROD_ENDS,
    make([first = ORIGIN], last) {
      const [length, angle] = [roundLength(distance(first, last.at), last), directionOf(first, last)];
      const middle = polar(first, length / 2, angle);
      return { values: { length }, pose: { ...middle, angle }, sizes: sizeOf(length, angle, middle) };
    },
  },
};

export const launcherShaper: Shaper<Launcher> = {
  field: "aim_deg",
  handles: ({ pose }, { aimDeg }, px) => [
    {
      at: polar(pose, AIMING_PX * px, pose.angle + aimDeg * DEGREE),
      look: "bend",
      drag(aim) {
        const degrees = roundTo(shortest(directionOf(pose, aim) - pose.angle) / DEGREE, 0.1);
        return { values: { aimDeg: degrees }, sizes: [{ text: `${degrees}°`, at: aim.at }] };
      },
    },
  ],
};
