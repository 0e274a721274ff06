import { ORIGIN, type Point, type Pose, TURN, place, polar, rectangle } from "../base/geometry";
import { t } from "../base/text";
import { formatMass, formatSetting } from "../base/units";
import type { Pen } from "../drawing/pen";
import type { Launcher } from "../proto/scene_pb";
import { launcherShaper } from "./bar_handles";
import { bar, legible, litDisc, plank } from "./details";
import { type Kind, LAYER } from "./kind";

/** The shot waits on the trunnion, which the barrel turns about. These are in bores. */
const BREECH = 0.75;
const MOUTH = 2.2;
const BORE = 0.05;
/** What it rides on when it has a mass. */
const SLED = { width: 0.16, height: 0.06 };

const aimed = ({ x, y, angle }: Pose, { aimDeg }: Launcher): Pose => ({
  x,
  y,
  angle: angle + (aimDeg * TURN) / 360,
});

/** What a fixed one is screwed to, marked at every 15°. */
function drawDial(pen: Pen, radius: number): void {
  const { steelLight, steelEdge } = pen.colours;
  litDisc(pen, ORIGIN, radius, steelLight, steelEdge);
  for (let mark = 0; mark < 24 && radius > 14 * pen.px; mark++) {
    const ends = [mark % 6 ? 0.86 : 0.72, 1].map((out) => polar(ORIGIN, out * radius, (mark * TURN) / 24));
    pen.line(ends, steelEdge, 1);
  }
}

function drawSled(pen: Pen): void {
  const { steel, steelEdge } = pen.colours;
  const { width, height } = SLED;
  plank(pen, ORIGIN, width, height, 0.15 * height);
  pen.slab({ x: 0, y: -0.42 * height }, width, 0.16 * height, height, steel, steelEdge);
}

/** Along +x, with a window through which the shot is seen. */
function drawBarrel(pen: Pen, bore: number): void {
  const { iron, steel, steelLight, steelEdge, brass, brassEdge } = pen.colours;
  const along = (bores: number): Point => ({ x: bores * bore, y: 0 });
  pen.disc(along(-BREECH - 0.1), 0.2 * bore, steel, steelEdge);
  bar(pen, along((MOUTH - BREECH) / 2), (MOUTH + BREECH) * bore, bore, 0.4 * bore, iron, steelEdge);
  bar(pen, along(MOUTH - 0.16), 0.32 * bore, 1.2 * bore, 0.08 * bore, brass, brassEdge);
  pen.disc(ORIGIN, 0.44 * bore, steelLight, brass, 2);
}

export const launcher: Kind<Launcher> = {
  noun: () => "equipment.launcher.noun",
  layer: LAYER.wheel,
  support: "stand",
  rubs: true,
  meetsNothing: ({ mass }) => mass === 0,
  shaper: launcherShaper,
  samples: [
    {
      group: "drives",
      name: "equipment.launcher.name",
      add: "equipment.launcher.add",
      words: "equipment.launcher.words",
      piece: { kind: { case: "launcher", value: { speed: 3, aimDeg: 45 } } },
    },
    {
      group: "drives",
      name: "equipment.launcher.cannon.name",
      add: "equipment.launcher.cannon.add",
      words: "equipment.launcher.cannon.words",
      piece: { kind: { case: "launcher", value: { speed: 3, mass: 1 } } },
    },
  ],
  ammunition: {
    port: "muzzle",
    load: "equipment.launcher.load",
    piece: { kind: { case: "ball", value: { mass: 0.1, radius: 0.02 } } },
  },
  outline: ({ pose }, spec) =>
    spec.mass > 0
      ? rectangle(pose, SLED.width, SLED.height)
      : { points: [pose, place(aimed(pose, spec), (MOUTH - 0.5) * BORE, 0)], radius: BREECH * BORE },
  ports: ({ pose }) => ({ muzzle: pose }),
  draw(pen, { pose }, spec, { hides }) {
    const { speed, aimDeg } = spec;
    const mass = spec.mass > 0 ? formatMass(spec.mass) : hides("launcher.mass") && "? kg";
    const bore = legible(pen, BORE, 10, Infinity);
    const aim = aimed(pose, spec);
    if (mass) {
      pen.at(pose, () => drawSled(pen));
      pen.tag(mass, place(pose, 0, -SLED.height / 2), { side: "below" });
    } else {
      pen.at(pose, () => drawDial(pen, 1.25 * bore));
    }
    pen.at(aim, () => drawBarrel(pen, mass ? 0.9 * bore : bore));
    const text = t("equipment.launcher.tag", {
      speed: !speed && hides("launcher.speed") ? "?" : formatSetting(speed),
      angle: formatSetting(aimDeg),
    });
    const behind = Math.cos(aim.angle) < -0.01 ? "right" : "left";
    const gapPx = ((mass ? 1.6 : 1.25) * bore) / pen.px + 4;
    pen.tag(text, pose, { side: behind, gapPx, colour: pen.colours.muted });
  },
};
