import { create } from "@bufbuild/protobuf";
import { ORIGIN, type Point, TURN, disc, polar } from "../base/geometry";
import { t } from "../base/text";
import { formatSetting } from "../base/units";
import type { Pen } from "../drawing/pen";
import type { Filled } from "../model/schema";
import { type Cogwheel, MotorSchema } from "../proto/scene_pb";
import { spokes } from "./details";
import { type Kind, LAYER } from "./kind";

const PRESSURE_ANGLE = (20 * Math.PI) / 180;
/** In modules: how far teeth reach beyond and within the pitch circle, and the play between them. */
const ADDENDUM = 1;
const DEDENDUM = 1.25;
const BACKLASH = 0.08;
const NEW_MOTOR = create(MotorSchema, { rpm: 20, maxTorque: 5 });

type Spec = Filled<Cogwheel>;

const pitchRadius = ({ teeth, module }: Spec): number => (teeth * module) / 2;
const rimRadius = (spec: Spec): number => pitchRadius(spec) - (DEDENDUM + 1.1) * spec.module;
/** Whether the number of teeth fits between hub and rim, where a smaller wheel on the shaft leaves it clear. */
const roomOnWeb = (pen: Pen, spec: Spec): boolean =>
  rimRadius(spec) - spec.hubRadius > 1.3 * pen.textPx * pen.px;

const involute = (angle: number): number => Math.tan(angle) - angle;
const profiles = new Map<number, Path2D>();

/** Involute teeth, in modules, so that any two wheels of one module roll on each other. */
function profile(teeth: number): Path2D {
  let path = profiles.get(teeth);
  if (path) return path;
  const pitch = teeth / 2;
  const base = pitch * Math.cos(PRESSURE_ANGLE);
  const halfAngle = (radius: number): number =>
    (Math.PI / 2 - BACKLASH) / teeth +
    involute(PRESSURE_ANGLE) -
    involute(Math.acos(Math.min(base / radius, 1)));
  const flank = [-DEDENDUM, -0.5, 0, 0.5, ADDENDUM].map((height) => pitch + height);
  path = new Path2D();
  for (let tooth = 0; tooth < teeth; tooth++) {
    const middle = (tooth * TURN) / teeth;
    const rising = flank.map((radius) => polar(ORIGIN, radius, middle - halfAngle(radius)));
    const falling = flank.map((radius) => polar(ORIGIN, radius, middle + halfAngle(radius))).reverse();
    for (const { x, y } of [...rising, ...falling]) path.lineTo(x, y);
  }
  path.closePath();
  profiles.set(teeth, path);
  return path;
}

function drawTeeth(pen: Pen, { teeth, module }: Spec): void {
  const { ctx, colours } = pen;
  const path = profile(teeth);
  ctx.fillStyle = colours.brass;
  ctx.strokeStyle = colours.brassEdge;
  ctx.lineWidth = Math.min(pen.px / module, 0.4);
  const paint = (): void => {
    ctx.fill(path);
    ctx.stroke(path);
  };
  pen.at(ORIGIN, paint, module);
}

/** An arrow over the wheel, the way its motor drives it. */
function drawDrive(pen: Pen, centre: Point, radius: number, rpm: number): void {
  const reach = Math.min(0.6, (22 * pen.px) / radius);
  const onArc = (turned: number): Point => polar(centre, radius, TURN / 4 + Math.sign(rpm) * turned);
  pen.arc(centre, radius, TURN / 4 - reach, TURN / 4 + reach, pen.colours.accent, 2);
  pen.arrow(onArc(reach), onArc(reach + (9 * pen.px) / radius), pen.colours.accent, 2);
}

/** Two shoes that stand still while the wheel turns between them. */
function drawBrake(pen: Pen, centre: Point, radius: number): void {
  const widthPx = Math.max(2, (0.28 * radius) / pen.px);
  for (const side of [0, Math.PI])
    pen.arc(centre, radius, side - 0.7, side + 0.7, pen.colours.danger, widthPx);
}

export const cogwheel: Kind<Cogwheel> = {
  noun: () => "equipment.cogwheel.noun",
  layer: LAYER.cogwheel,
  samples: [
    {
      name: "equipment.cogwheel.name",
      add: "equipment.cogwheel.add",
      piece: { kind: { case: "cogwheel", value: { teeth: 24, module: 0.01 } } },
    },
    {
      name: "equipment.cogwheel.driven.name",
      add: "equipment.cogwheel.driven.add",
      piece: { kind: { case: "cogwheel", value: { teeth: 12, module: 0.01, motor: NEW_MOTOR } } },
    },
  ],
  defaults: (spec) => ({ hubRadius: pitchRadius(spec) / 2 }),
  switchedOn: { motor: NEW_MOTOR },
  pitchRadius,
  outline: ({ pose }, spec) => disc(pose, pitchRadius(spec) + ADDENDUM * spec.module),
  ports: ({ pose }) => ({ teeth: pose, shaft: pose, rim: pose }),
  draw(pen, { pose }, spec) {
    const { brassLight, brassEdge, steel, steelLight, steelEdge } = pen.colours;
    const { module } = spec;
    const hub = spec.hubRadius;
    pen.at(pose, () => {
      drawTeeth(pen, spec);
      spokes(pen, Math.max(1.15 * hub, 0.3 * rimRadius(spec)), rimRadius(spec), 6, brassLight);
      pen.disc(ORIGIN, hub, steel, steelEdge);
      spokes(pen, 0.45 * hub, 0.8 * hub, 3, steelLight);
      // One marked tooth lets people count turns.
      const mark = { x: pitchRadius(spec) - 1.3 * module, y: 0 };
      if (module > 0.5 * pen.px) pen.disc(mark, 0.7 * module, pen.colours.accent, brassEdge, 0.5);
    });
    if (roomOnWeb(pen, spec)) {
      const onWeb = { x: pose.x, y: pose.y - (hub + rimRadius(spec)) / 2 };
      pen.text(String(spec.teeth), onWeb, pen.colours.ink);
    }
  },
  drawFront(pen, { pose }, spec, { hides }) {
    const { accent, onAccent, ink, muted, steelLight, steelEdge } = pen.colours;
    const { motor, brakeTorque, teeth, module } = spec;
    const hub = spec.hubRadius;
    const cap = Math.min(Math.max(Math.min(0.3 * hub, 1.3 * pen.textPx * pen.px), 11 * pen.px), 0.8 * hub);
    pen.disc(pose, cap, motor ? accent : steelLight, steelEdge);
    if (roomOnWeb(pen, spec) || cap < 7 * pen.px) pen.disc(pose, 0.35 * cap, motor ? onAccent : steelEdge);
    else pen.text(String(teeth), pose, motor ? onAccent : ink, (teeth < 100 ? 1.1 : 0.8) * (cap / pen.px));
    const rpm =
      motor &&
      (!motor.rpm && hides("cogwheel.motor.rpm")
        ? "?"
        : formatSetting(Number(Math.abs(motor.rpm).toPrecision(3))));
    const brake = brakeTorque > 0 ? formatSetting(brakeTorque) : hides("cogwheel.brake_torque") && "?";
    if (brake) drawBrake(pen, pose, Math.max(0.5 * hub, 1.15 * cap));

    const tips = pitchRadius(spec) + ADDENDUM * module;
    if (motor?.rpm) drawDrive(pen, pose, tips + 7 * pen.px, motor.rpm);
    const note =
      rpm && brake
        ? t("equipment.cogwheel.motorAndBrake", { rpm, torque: brake })
        : rpm
          ? t("equipment.cogwheel.motorTag", { rpm })
          : brake && t("equipment.cogwheel.brakeTag", { torque: brake });
    if (!note || tips < 12 * pen.px) return;
    pen.tag(note, { x: pose.x, y: pose.y + tips }, { side: "above", gapPx: 12, colour: muted });
  },
};
