import { create } from "@bufbuild/protobuf";
import { ORIGIN, type Outline, type Point, type Pose, TURN, clamp, disc, polar } from "../base/geometry";
import { t } from "../base/text";
import { formatSetting } from "../base/units";
import type { Pen } from "../drawing/pen";
import type { Filled } from "../model/schema";
import { type Cogwheel, MotorSchema, type NamedPoint, Way } from "../proto/scene_pb";
import { drawBrake, legible, litDisc, pin, traceWindows } from "./details";
import { without } from "./fields";
import { type Kind, LAYER } from "./kind";
import { ADDENDUM, DEDENDUM, RIM_DEPTH, RING_DEPTH, profile } from "./teeth";

const NEW_MOTOR = create(MotorSchema, { rpm: 20, maxTorque: 5 });

type Spec = Filled<Cogwheel>;

const pitchRadius = ({ teeth, module }: Spec): number => (teeth * module) / 2;
const rimRadius = (spec: Spec): number => pitchRadius(spec) - RIM_DEPTH * spec.module;
/** The radius of its axle's end. */
const capOf = ({ px, textPx }: Pen, { hubRadius: hub, ratchet }: Spec): number =>
  Math.min(clamp(0.3 * hub, 11 * px, 1.3 * textPx * px), (ratchet ? 0.45 : 0.8) * hub);
const LEAST_CAP_PX = 7;

/**
 * The size of the number of teeth between hub and teeth, where a smaller wheel on the shaft leaves it clear.
 * It is 0 if that is too tight, and the number is then on the cap.
 */
function webTextPx(pen: Pen, spec: Spec): number {
  const sizePx = (pitchRadius(spec) - DEDENDUM * spec.module - 1.15 * spec.hubRadius) / pen.px / 1.4;
  const leastPx = capOf(pen, spec) < LEAST_CAP_PX * pen.px ? 8 : 12;
  return sizePx < leastPx ? 0 : Math.min(sizePx, pen.textPx);
}

function drawTeeth(pen: Pen, { teeth, module, internal }: Spec, metal: string): void {
  const { ctx, colours } = pen;
  const path = profile(teeth, internal);
  ctx.fillStyle = metal;
  ctx.strokeStyle = colours.brassEdge;
  ctx.lineWidth = Math.min(pen.px / module, 0.4);
  const paint = (): void => {
    ctx.fill(path, "evenodd");
    ctx.stroke(path);
  };
  pen.at(ORIGIN, paint, module);
}

/** An arrow over the wheel, the way its motor drives it. */
function drawDrive(pen: Pen, centre: Point, radius: number, rpm: number): void {
  const reach = Math.min(0.6, (22 * pen.px) / radius);
  const onArc = (turned: number): Point => polar(centre, radius, TURN / 4 + Math.sign(rpm) * turned);
  pen.arc(centre, radius, TURN / 4 - reach, TURN / 4 + reach, pen.colours.accent, 3);
  pen.arrow(onArc(reach), onArc(reach + (11 * pen.px) / radius), pen.colours.accent, 3);
}

/** Saw teeth on the hub or round a ring, and the pawl that rides up each tooth and drops behind it. */
function drawRatchet(pen: Pen, { x, y, angle }: Pose, spec: Spec): void {
  const { iron, steelEdge, redPaint } = pen.colours;
  const { internal, hubRadius, module } = spec;
  const depth = internal ? 1.3 * module : 0.26 * hubRadius;
  const root = internal ? pitchRadius(spec) + RING_DEPTH * module : hubRadius - depth;
  const pitch = TURN / Math.round((TURN * root) / (1.7 * depth));
  const sense = spec.ratchet === Way.CW ? -1 : 1;
  const turned = sense * angle;
  const saw = Array.from({ length: Math.round(TURN / pitch) }, (_, tooth) =>
    [root, root + depth].map((out) => polar(ORIGIN, out, turned + TURN / 4 + tooth * pitch)),
  );
  const passed = turned / pitch + 1e-3;
  const tip = { x: 0, y: root + depth * (passed - Math.floor(passed)) };
  const pivot = { x: 3.4 * depth, y: root + 1.9 * depth };
  const draw = (): void => {
    pen.trace(saw.flat());
    pen.ctx.closePath();
    if (internal) {
      // The other way round, which leaves a hole.
      pen.ctx.moveTo(root, 0);
      pen.ctx.arc(0, 0, root, 0, -TURN, true);
    }
    pen.paint(iron, steelEdge);
    const knee = { x: 0.1 * depth, y: tip.y + 1.4 * depth };
    pen.polygon(
      [tip, knee, ...[1.6, 0.6, -0.4, -1.4].map((a) => polar(pivot, 0.85 * depth, a))],
      redPaint,
      iron,
    );
    pin(pen, pivot, 0.45 * depth);
  };
  pen.at({ x, y }, draw, sense, 1);
}

/** From the axle to each point, in the wheel's own frame, as on a crank. */
function drawArms(pen: Pen, points: readonly NamedPoint[], { module }: Spec): void {
  const { iron, steelEdge } = pen.colours;
  const widthPx = legible(pen, 3 * module, 9, 36) / pen.px;
  for (const { at = ORIGIN } of points) {
    pen.line([ORIGIN, at], steelEdge, widthPx + 2);
    pen.paint(undefined, iron, widthPx);
  }
}

/** A wooden drum between steel cheeks, with a groove where a rope lies. */
function drawDrum(pen: Pen, pose: Pose, radius: number): void {
  const { steel, steelLight, steelEdge, wood, woodEdge } = pen.colours;
  const groove = Math.min(legible(pen, 0.009, 3, 12), 0.14 * radius);
  pen.disc(pose, radius + 1.6 * groove, steelLight, steelEdge);
  litDisc(pen, pose, radius + 0.8 * groove, steel);
  litDisc(pen, pose, radius - 0.6 * groove, wood, woodEdge);
  if (radius < 16 * pen.px) return;
  // Its staves, which show it turning.
  pen.ctx.beginPath();
  for (let stave = 0; stave < 8; stave++) {
    const { x, y } = polar(pose, radius - 0.6 * groove, pose.angle + (stave * TURN) / 8);
    pen.ctx.moveTo(pose.x, pose.y);
    pen.ctx.lineTo(x, y);
  }
  pen.faded(0.5, () => pen.paint(undefined, woodEdge, 1));
}

/** The end of its axle. A movable wheel has a bearing in the colour of what travels. */
function drawCap(pen: Pen, pose: Pose, spec: Spec): void {
  const { accent, onAccent, onBrass, paint, steelLight, steelEdge } = pen.colours;
  const { motor, teeth, hubRadius: hub } = spec;
  const cap = capOf(pen, spec);
  if (spec.movable) pen.disc(pose, Math.min(1.6 * cap, hub), paint, steelEdge);
  pen.disc(pose, cap, motor ? accent : steelLight, steelEdge);
  if (webTextPx(pen, spec) || cap < LEAST_CAP_PX * pen.px)
    pen.disc(pose, 0.35 * cap, motor ? onAccent : steelEdge);
  else pen.text(String(teeth), pose, motor ? onAccent : onBrass, (teeth < 100 ? 1.1 : 0.8) * (cap / pen.px));
}

/** A ring is taken by its band, since other wheels lie inside it. */
function bandOf(centre: Point, spec: Spec): Outline {
  const radius = ((RING_DEPTH + ADDENDUM) * spec.module) / 2;
  const middle = pitchRadius(spec) - ADDENDUM * spec.module + radius;
  return {
    points: Array.from({ length: 73 }, (_, step) => polar(centre, middle, (step * TURN) / 72)),
    radius,
  };
}

export const cogwheel: Kind<Cogwheel> = {
  noun: ({ internal }) => (internal ? "equipment.cogwheel.ring.noun" : "equipment.cogwheel.noun"),
  layer: LAYER.cogwheel,
  support: "panel",
  samples: [
    {
      group: "gears",
      name: "equipment.cogwheel.name",
      add: "equipment.cogwheel.add",
      words: "equipment.cogwheel.words",
      piece: { kind: { case: "cogwheel", value: { teeth: 24, module: 0.01 } } },
    },
    {
      group: "gears",
      name: "equipment.cogwheel.driven.name",
      add: "equipment.cogwheel.driven.add",
      words: "equipment.cogwheel.driven.words",
      piece: { kind: { case: "cogwheel", value: { teeth: 12, module: 0.01, motor: NEW_MOTOR } } },
    },
    {
      group: "gears",
      name: "equipment.cogwheel.crank.name",
      add: "equipment.cogwheel.crank.add",
      words: "equipment.cogwheel.crank.words",
      piece: {
        points: [{ name: "pin", at: { x: 0.08 } }],
        kind: { case: "cogwheel", value: { teeth: 24, module: 0.01, motor: NEW_MOTOR } },
      },
    },
    {
      group: "gears",
      name: "equipment.cogwheel.pawl.name",
      add: "equipment.cogwheel.pawl.add",
      words: "equipment.cogwheel.pawl.words",
      piece: { kind: { case: "cogwheel", value: { teeth: 24, module: 0.01, ratchet: Way.CCW } } },
    },
    {
      group: "gears",
      name: "equipment.cogwheel.planet.name",
      add: "equipment.cogwheel.planet.add",
      words: "equipment.cogwheel.planet.words",
      piece: { kind: { case: "cogwheel", value: { teeth: 18, module: 0.01, movable: true } } },
    },
    // It fits round a planet on each side of the motor's wheel.
    {
      group: "gears",
      name: "equipment.cogwheel.ring.name",
      add: "equipment.cogwheel.ring.add",
      words: "equipment.cogwheel.ring.words",
      piece: { kind: { case: "cogwheel", value: { teeth: 48, module: 0.01, internal: true } } },
    },
  ],
  defaults: (spec) => ({ hubRadius: pitchRadius(spec) / 2 }),
  switchedOn: { motor: NEW_MOTOR },
  pitchRadius,
  fields: (all, { internal }) => (internal ? without(all, "hub_radius", "friction") : all),
  outline: ({ pose }, spec) =>
    spec.internal ? bandOf(pose, spec) : disc(pose, pitchRadius(spec) + ADDENDUM * spec.module),
  ports: ({ pose }, { internal }) => ({
    teeth: pose,
    shaft: pose,
    ...(!internal && { rim: pose }),
    axle: pose,
  }),
  draw(pen, { pose, piece }, spec, { hides, isInOddPlane }) {
    const { brass, copper, brassLight, brassEdge, onBrass, redPaint } = pen.colours;
    const { module, internal, hubRadius: hub } = spec;
    const [pitch, rim] = [pitchRadius(spec), rimRadius(spec)];
    // Wheels that lie over each other would be hard to tell apart in one metal.
    const metal = isInOddPlane ? copper : brass;
    pen.at(pose, () => {
      drawTeeth(pen, spec, metal);
      if (internal) return;
      pen.disc(ORIGIN, pitch - (DEDENDUM + 0.2) * module);
      traceWindows(pen, Math.max(hub, 0.3 * rim), rim, 6);
      pen.paint(metal, brassEdge, 0.6);
    });
    if (!internal) pen.light("face", pose, 2 * pitch);
    // One marked tooth lets people count turns.
    const mark = polar(pose, pitch + (internal ? 2.2 : -1.6) * module, pose.angle);
    if (module > 0.5 * pen.px) pen.disc(mark, 0.7 * module, redPaint, brassEdge, 0.5);
    if (spec.brakeTorque > 0 || hides("cogwheel.brake_torque"))
      drawBrake(pen, pose, internal ? pitch + RING_DEPTH * module : rim + 0.3 * module);
    if (internal) {
      const onBand = { x: pose.x, y: pose.y - pitch - 2.35 * module };
      if (module > 4 * pen.px)
        pen.text(String(spec.teeth), onBand, onBrass, Math.min(pen.textPx, (2.2 * module) / pen.px));
      return;
    }
    drawDrum(pen, pose, hub);
    pen.at(pose, () => drawArms(pen, piece.points, spec));
    const sizePx = webTextPx(pen, spec);
    if (!sizePx) return;
    const onWeb = { x: pose.x, y: pose.y - (1.15 * hub + pitch - DEDENDUM * module) / 2 };
    const text = String(spec.teeth);
    pen.slab(
      onWeb,
      (pen.textWidthPx(text, sizePx) + 6) * pen.px,
      1.25 * sizePx * pen.px,
      5 * pen.px,
      brassLight,
      brassEdge,
    );
    pen.text(text, onWeb, onBrass, sizePx);
  },
  drawFront(pen, { pose }, spec, { hides, top, isTerse }) {
    const { motor, brakeTorque, module, internal, ratchet } = spec;
    const tips = pitchRadius(spec) + (internal ? RING_DEPTH : ADDENDUM) * module;
    if (ratchet) drawRatchet(pen, pose, spec);
    if (!internal) drawCap(pen, pose, spec);
    const rpm =
      motor &&
      (!motor.rpm && hides("cogwheel.motor.rpm")
        ? "?"
        : formatSetting(Number(Math.abs(motor.rpm).toPrecision(3))));
    const brake =
      !isTerse() && (brakeTorque > 0 ? formatSetting(brakeTorque) : hides("cogwheel.brake_torque") && "?");
    if (motor?.rpm) drawDrive(pen, pose, tips + 7 * pen.px, motor.rpm);
    const note =
      rpm && brake
        ? t("equipment.cogwheel.motorAndBrake", { rpm, torque: brake })
        : rpm
          ? t("equipment.cogwheel.motorTag", { rpm })
          : brake && t("equipment.cogwheel.brakeTag", { torque: brake });
    if (!note || tips < 12 * pen.px) return;
    const about = { left: pose.x - tips, right: pose.x + tips, bottom: pose.y - tips, top: top() };
    pen.tag(note, pose, {
      side: "above",
      about,
      gapPx: rpm ? 14 : 6,
      small: !rpm,
      colour: pen.colours.muted,
    });
  },
};
