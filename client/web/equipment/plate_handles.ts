// How a plate is drawn, dragged and typed.
import { Pentagon, Plus } from "lucide";
import { ORIGIN, type Point, between, distance, localTo, place, subtract } from "../base/geometry";
import { asTyped, gentlePlace, toMillimetres } from "../base/rounding";
import { t } from "../base/text";
import type { Plate } from "../proto/scene_pb";
import { centroidOf, plateFrame } from "./plate_outline";
import { type Aim, type Handle, MOST_CORNERS, type Shape, type Shaper, shownLength } from "./shaper";

/** A corner that is dropped this near the next one goes. */
const MERGE_PX = 10;

const cornerOf = (corners: readonly Point[], index: number): Point =>
  corners[(index + corners.length) % corners.length] ?? ORIGIN;

const spliced = (corners: readonly Point[], index: number, count: number, ...put: Point[]): Shape => ({
  values: { corners: [...corners.slice(0, index), ...put, ...corners.slice(index + count)] },
});

const middleAfter = (corners: readonly Point[], index: number): Point =>
  toMillimetres(between(cornerOf(corners, index), cornerOf(corners, index + 1), 0.5));

export const plateShaper: Shaper<Plate> = {
  field: "corners",
  handles(part, { corners }) {
    const turned = plateFrame(part, corners);
    const frame = { ...turned, angle: asTyped(turned.angle) };
    const onBench = ({ x, y }: Point): Point => place(frame, x, y);
    /** Puts a corner in the place of `count` others. */
    const dragging =
      (index: number, count: number) =>
      (aim: Aim): Shape => {
        const beside = [cornerOf(corners, index - 1), cornerOf(corners, index + count)];
        const merges = beside.some((each) => distance(onBench(each), aim.at) < MERGE_PX * aim.px);
        if (merges && corners.length - count >= 3) return spliced(corners, index, count);
        // An upright plate's corners line up with the bench's grid, and a turned one's with its own.
        const corner = toMillimetres(
          frame.angle === 0
            ? localTo(frame, gentlePlace(aim.at, aim.px, beside.map(onBench)))
            : gentlePlace(localTo(frame, aim.at), aim.px, beside),
        );
        const sizes = beside.map((each) => ({
          text: shownLength(distance(each, corner)),
          at: onBench(between(each, corner, 0.5)),
        }));
        return { ...spliced(corners, index, count, corner), sizes };
      };
    const points = corners.map((corner, row): Handle => ({
      at: onBench(corner),
      look: "point",
      row,
      drag: dragging(row, 1),
    }));
    const middles = corners.map((_, index): Handle => {
      const middle = middleAfter(corners, index);
      return {
        at: onBench(middle),
        look: "add",
        drag: dragging(index + 1, 0),
        tap: () => spliced(corners, index + 1, 0, middle),
      };
    });
    return corners.length < MOST_CORNERS ? [...points, ...middles] : points;
  },
  list: {
    title: "equipment.shaping.corners",
    removal: (number) => t("equipment.shaping.removeCorner", { number }),
    rows: (part, { corners }) =>
      corners.map((corner, index) => ({
        points: [place(plateFrame(part, corners), corner.x, corner.y)],
        numbers: (["x", "y"] as const).map((axis) => ({
          label: t("equipment.shaping.cornerAlong", { number: index + 1, axis }),
          unit: "m",
          value: corner[axis],
          set: (value) => spliced(corners, index, 1, { ...corner, [axis]: value }),
        })),
        remove: corners.length > 3 ? () => spliced(corners, index, 1) : undefined,
      })),
    actions: (_, { corners }, chosen = corners.length - 1) => [
      {
        label: "equipment.shaping.addCorner",
        icon: Plus,
        forKeys: true,
        apply: () => spliced(corners, chosen + 1, 0, middleAfter(corners, chosen)),
      },
    ],
  },
  sketch: {
    name: "equipment.shaping.plate",
    hint: "equipment.shaping.plateHint",
    icon: Pentagon,
    form: "outline",
    make(points, { px }) {
      // A round origin keeps round corners round. One that crosses itself may have its centroid anywhere.
      const centroid = centroidOf(points);
      const [first = ORIGIN] = points;
      const isNear = points.some((point) => distance(first, point) >= distance(first, centroid));
      const origin = toMillimetres(gentlePlace(isNear ? centroid : first, 4 * px));
      const corners = points.map((point) => toMillimetres(subtract(point, origin)));
      return { values: { corners }, pose: { ...origin, angle: 0 } };
    },
  },
};
