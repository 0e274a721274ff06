import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const [LIGHT, DARK] = readFileSync("client/web/base/tokens.css", "utf8")
  .split("@media")
  .map((part) =>
    Object.fromEntries(Array.from(part.matchAll(/--([\w-]+): #(\w{6});/g), ([, ...pair]) => pair)),
  );
const THEMES = { light: LIGHT, dark: { ...LIGHT, ...DARK } };
const FORCES = Object.keys(LIGHT).filter((name) => name.startsWith("force-"));

/** Machado, Oliveira and Fernandes (2009), for linear RGB and at full severity. */
const EYES = {
  usual: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  protan: [
    [0.152, 1.053, -0.205],
    [0.115, 0.786, 0.099],
    [-0.004, -0.048, 1.052],
  ],
  deutan: [
    [0.367, 0.861, -0.228],
    [0.28, 0.673, 0.047],
    [-0.012, 0.043, 0.969],
  ],
  tritan: [
    [1.256, -0.077, -0.179],
    [-0.078, 0.931, 0.148],
    [0.005, 0.691, 0.304],
  ],
};
/** To XYZ, as shares of white. */
const XYZ = [
  [0.4339, 0.3762, 0.1899],
  [0.2126, 0.7152, 0.0722],
  [0.0178, 0.1095, 0.8728],
];

const times = (matrix, colour) =>
  matrix.map((row) =>
    Math.min(
      Math.max(
        row.reduce((sum, share, index) => sum + share * colour[index], 0),
        0,
      ),
      1,
    ),
  );
const linear = (hex) =>
  hex
    .match(/../g)
    .map((pair) => parseInt(pair, 16) / 255)
    .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));

function lab(hex, eye) {
  const [x, y, z] = times(XYZ, times(eye, linear(hex))).map((v) =>
    v > 0.008856 ? Math.cbrt(v) : 7.787 * v + 16 / 116,
  );
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

function contrast(...pair) {
  const lights = pair.map((hex) => times(XYZ, linear(hex))[1] + 0.05);
  return Math.max(...lights) / Math.min(...lights);
}

for (const [theme, tokens] of Object.entries(THEMES)) {
  test(`arrows and labels stand out in the ${theme} theme`, () => {
    const arrows = [...FORCES, "velocity", "acceleration", "momentum"];
    for (const [colour, ground, least] of [
      ...arrows.flatMap((arrow) => [
        [arrow, "surface", 4.5],
        [arrow, "wall", 3],
        [arrow, "air-table", 3],
      ]),
      ...["wall", "floor"].map((ground) => ["muted", ground, 4.5]),
      ...["brass", "wood", "iron"].map((stuff) => [`on-${stuff}`, stuff, 4.5]),
      ...["paint", "red-paint"].map((paint) => ["on-iron", paint, 4.5]),
    ])
      assert.ok(contrast(tokens[colour], tokens[ground]) >= least, `${colour} on ${ground}`);
  });

  test(`no two forces look alike in the ${theme} theme, to any eye`, () => {
    const alike = Object.entries(EYES).flatMap(([name, eye]) =>
      FORCES.flatMap((one, index) =>
        FORCES.slice(0, index).flatMap((other) => {
          const [a, b] = [one, other].map((force) => lab(tokens[force], eye));
          const apart = Math.hypot(...a.map((value, axis) => value - b[axis]));
          return apart < 14 ? `${one} and ${other} are ${apart.toFixed(0)} apart to a ${name} eye` : [];
        }),
      ),
    );
    assert.deepEqual(alike, []);
  });
}
