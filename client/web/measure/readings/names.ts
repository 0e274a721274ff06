// What people call each reading.
import { type TextKey, t } from "../../base/text";
import type { ReadingKey } from "../../equipment/kind";
import { tiedTo, titleIn } from "../../model/part";
import { Trait, is } from "../../model/schema";
import type { Piece, Scene } from "../../proto/scene_pb";
import type { BenchKey } from "./reckoning";

export interface Named {
  readonly name: string;
  /** For a graph's axis, where the name says more than what is measured. */
  readonly short?: string;
}

type Keys = readonly [name: TextKey, short?: TextKey];

/** Those without a name are shown for no piece. */
const OF_PIECES: Record<ReadingKey, Keys | undefined> = {
  rpm: ["measure.reading.rpm"],
  turns: ["measure.reading.turns"],
  torque: ["measure.reading.torque"],
  omega: ["measure.reading.omega"],
  stretch: ["measure.reading.stretch"],
  force: ["measure.reading.force"],
  work: ["measure.reading.work"],
  gate_speed: ["measure.reading.gateSpeed", "measure.reading.speed"],
  passed_at: ["measure.reading.passedAt", "measure.source.time"],
  blocked_for: ["measure.reading.blockedFor", "measure.source.time"],
  interval: ["measure.reading.interval", "measure.source.time"],
  period: ["measure.reading.period", "measure.source.time"],
  count: ["measure.reading.count"],
  blocked: ["measure.reading.blocked"],
  vy: ["measure.reading.vy", "measure.reading.velocity"],
  vx: ["measure.reading.vx", "measure.reading.velocity"],
  speed: ["measure.reading.speed"],
  y: ["measure.reading.y"],
  x: ["measure.reading.x", "measure.reading.position"],
  a: ["measure.reading.a"],
  ay: ["measure.reading.ay", "measure.reading.a"],
  ax: ["measure.reading.ax", "measure.reading.a"],
  net_force: ["measure.reading.netForce"],
  net_fx: ["measure.reading.netFx", "measure.reading.netForce"],
  net_fy: ["measure.reading.netFy", "measure.reading.netForce"],
  normal: ["measure.reading.normal"],
  friction: ["measure.reading.friction"],
  drag: ["measure.force.drag"],
  kinetic: ["measure.reading.kinetic"],
  angular_momentum: ["measure.reading.angularMomentum"],
  inertia: ["measure.reading.inertia"],
  px: ["measure.reading.px", "measure.reading.momentum"],
  py: ["measure.reading.py", "measure.reading.momentum"],
  angle_deg: ["measure.reading.angleDeg"],
  angle: undefined,
  jammed: undefined,
  tension_a: ["measure.reading.tension"],
  tension_b: ["measure.reading.tension"],
  length: ["measure.reading.length"],
};

const ON_MOUNT: Keys = ["measure.reading.mountForce", "measure.reading.force"];

export const OF_THE_BENCH: Record<BenchKey, TextKey> = {
  kinetic: "measure.reading.kinetic",
  gravitational: "measure.reading.gravitational",
  spring: "measure.reading.elastic",
  energy: "measure.reading.mechanical",
  thermal: "measure.reading.thermal",
  total: "measure.reading.total",
  work: "measure.reading.workPutIn",
  px: "measure.reading.px",
  py: "measure.reading.py",
  angular_momentum: "measure.reading.aboutOrigin",
  cx: "measure.reading.cx",
  cy: "measure.reading.cy",
};

export function nameOf(piece: Piece, key: ReadingKey): Named {
  const [name, short] = (key === "force" && !is(piece, Trait.PULLS) ? ON_MOUNT : OF_PIECES[key]) ?? [];
  if (!name) throw new RangeError(`The reading ${key} has no name.`);
  return { name: t(name), short: short && t(short) };
}

/** Of the tension from one of a cord's wheels to the next. */
export const spanName = (scene: Scene, wheels: readonly string[], span: number): Named => ({
  name: t("measure.reading.tensionBetween", {
    from: titleIn(scene, wheels[span] ?? ""),
    to: titleIn(scene, wheels[(span + 1) % wheels.length] ?? ""),
  }),
  short: t("measure.reading.tension"),
});

/** Of the tension at an end of a cord. A closed one has its first and its last span instead. */
export function endName(piece: Piece, scene: Scene, wheels: readonly string[], end: "a" | "b"): Named {
  if (is(piece, Trait.CLOSED)) return spanName(scene, wheels, end === "a" ? 0 : wheels.length - 1);
  const other = tiedTo(scene, `${piece.id}.${end}`);
  const name = other
    ? t("measure.reading.tensionAt", { piece: titleIn(scene, other) })
    : t("measure.reading.tensionAtEnd", { end });
  return { name, short: t("measure.reading.tension") };
}
