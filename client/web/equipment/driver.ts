import { ORIGIN, type Pose, TURN, distance, heading, polar } from "../base/geometry";
import { formatSetting, withUnit } from "../base/units";
import { type Part, partOf } from "../model/part";
import type { Driver } from "../proto/scene_pb";
import { bar, eyelet, legible } from "./details";
import { type Kind, LAYER } from "./kind";

const WIDTH = 0.06;

const housingOf = ({ piece }: Part): Pose => partOf(piece).pose;

/** The housing is a slot as long as the stroke, with the motor beyond its far end. */
function strokeOf(part: Part, spec: Driver): Pose & { reach: number } {
  const amplitude = spec.amplitude ?? ORIGIN;
  const { x, y } = housingOf(part);
  const reach = distance(ORIGIN, amplitude);
  return { x, y, angle: reach > 0 ? heading(ORIGIN, amplitude) : TURN / 4, reach };
}

export const driver: Kind<Driver> = {
  noun: () => "equipment.driver.noun",
  layer: LAYER.wheel,
  support: "bar",
  samples: [
    {
      group: "drives",
      name: "equipment.driver.name",
      add: "equipment.driver.add",
      words: "equipment.driver.words",
      piece: { kind: { case: "driver", value: { amplitude: { y: 0.02 }, frequency: 1 } } },
    },
  ],
  frame: housingOf,
  outline(part, spec) {
    const stroke = strokeOf(part, spec);
    const ends = [stroke.reach, -stroke.reach - 0.8 * WIDTH];
    return { points: ends.map((along) => polar(stroke, along, stroke.angle)), radius: WIDTH / 2 };
  },
  ports: ({ pose }) => ({ hook: pose }),
  draw(pen, part, spec, { hides }) {
    const { paint, onIron, steel, steelLight, steelEdge, brass, brassEdge, muted } = pen.colours;
    const stroke = strokeOf(part, spec);
    const width = legible(pen, WIDTH, 14, Infinity);
    const motor = polar(stroke, -stroke.reach - 0.8 * width, stroke.angle);
    pen.at(stroke, () => {
      pen.slab(ORIGIN, 2 * stroke.reach + 0.7 * width, 0.5 * width, 0.25 * width, steelLight, steelEdge);
    });
    pen.line([motor, part.pose], steelEdge, (0.16 * width) / pen.px + 1);
    pen.paint(undefined, steel, (0.16 * width) / pen.px - 1);
    pen.at({ ...motor, angle: stroke.angle }, () =>
      bar(pen, ORIGIN, width, width, 0.16 * width, paint, steelEdge),
    );
    const wave = Array.from({ length: 17 }, (_, step) => ({
      x: motor.x + 0.04 * width * (step - 8),
      y: motor.y + 0.18 * width * Math.sin((step * TURN) / 16),
    }));
    pen.line(wave, onIron, Math.max(1.25, (0.05 * width) / pen.px));
    pen.disc(part.pose, 0.2 * width, brass, brassEdge);
    eyelet(pen, part.pose);
    const hertz = !spec.frequency && hides("driver.frequency") ? "?" : formatSetting(spec.frequency);
    const side = Math.abs(Math.cos(stroke.angle)) > 0.7 ? "below" : "left";
    pen.tag(withUnit(hertz, "Hz"), motor, { side, gapPx: width / pen.px / 2 + 6, colour: muted });
  },
};
