import { ORIGIN, type Pose, TURN, clamp, place, polar, rectangle } from "../base/geometry";
import { t } from "../base/text";
import { formatMass, formatSetting } from "../base/units";
import type { Launcher } from "../proto/scene_pb";
import { launcherShaper } from "./bar_handles";
import { bar, legible, pin } from "./details";
import { type Kind, LAYER } from "./kind";

const BARREL = 0.12;
const BORE = 0.04;
/** What it rides on when it has a mass. */
const SLED = { width: 0.16, height: 0.06 };

const aimed = ({ x, y, angle }: Pose, { aimDeg }: Launcher): Pose => ({
  x,
  y,
  angle: angle + (aimDeg * TURN) / 360,
});

export const launcher: Kind<Launcher> = {
  noun: () => "equipment.launcher.noun",
  layer: LAYER.wheel,
  rubs: true,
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
  outline: ({ pose }, spec) =>
    spec.mass > 0
      ? rectangle(pose, SLED.width, SLED.height)
      : { points: [pose, place(aimed(pose, spec), BORE / 2 - BARREL, 0)], radius: 0.7 * BORE },
  ports: ({ pose }) => ({ muzzle: pose }),
  draw(pen, { pose }, spec, { hides }) {
    const { iron, steel, steelLight, steelEdge, brass, brassEdge, wood, woodEdge, muted } = pen.colours;
    const { speed, aimDeg } = spec;
    const mass = spec.mass > 0 ? formatMass(spec.mass) : hides("launcher.mass") && "? kg";
    const bore = legible(pen, BORE, 9, Infinity);
    const aim = aimed(pose, spec);
    // On a sled it is drawn no longer than clears the ground.
    const clear = SLED.height / 2 / Math.abs(Math.sin(aim.angle - pose.angle));
    const length = (bore / BORE) * (mass ? clamp(clear, BORE, BARREL) : BARREL);
    const trunnion = place(aim, -0.68 * length, 0);
    if (mass) {
      pen.at(pose, () => bar(pen, ORIGIN, SLED.width, SLED.height, 0.008, wood, woodEdge));
      pen.tag(mass, place(pose, 0, -SLED.height / 2), { side: "below" });
    } else {
      // The dial that it is screwed to, marked at every 15°.
      pen.disc(trunnion, 1.15 * bore, steelLight, steelEdge);
      for (let mark = 0; mark < 24 && bore > 12 * pen.px; mark++) {
        const ends = [mark % 6 ? 1 : 0.8, 1.15].map((out) => polar(trunnion, out * bore, (mark * TURN) / 24));
        pen.line(ends, steelEdge, 1);
      }
    }
    pen.at(aim, () => {
      pen.disc({ x: -length, y: 0 }, 0.2 * bore, steel, steelEdge);
      bar(pen, { x: -length / 2, y: 0 }, length, bore, 0.35 * bore, iron, steelEdge);
      bar(pen, { x: -0.16 * bore, y: 0 }, 0.32 * bore, 1.2 * bore, 0.08 * bore, brass, brassEdge);
    });
    pin(pen, trunnion, 0.22 * bore);
    const text = t("equipment.launcher.tag", {
      speed: !speed && hides("launcher.speed") ? "?" : formatSetting(speed),
      angle: formatSetting(aimDeg),
    });
    const side = Math.cos(aim.angle) < -0.01 ? "right" : "left";
    pen.tag(text, trunnion, { side, gapPx: (1.4 * bore) / pen.px + 4, colour: muted });
  },
};
