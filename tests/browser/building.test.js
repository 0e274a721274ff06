// Rigs built from an empty bench by pointer, and measured against the textbook.
import assert from "node:assert/strict";
import { carry, drawRope, emptyBench, latched, openTray, place } from "./builder.js";
import { assertNear, lesson } from "./classroom.js";
import { dragSlope, graph, readout, shows } from "./measure.js";
import { arc } from "./person.js";

const wheelsOf = (rope) => rope.route.map(({ piece }) => piece).filter(Boolean);

async function readyToBuild(room) {
  const teacher = await emptyBench(room);
  await teacher.openPanel("Bench");
  await teacher.type("Gravity, g", "9,8");
  await openTray(teacher);
  return teacher;
}

lesson("an Atwood machine of 2 and 4 kg reads 3.27 m/s² and 26.1 N", async (room) => {
  const teacher = await readyToBuild(room);
  const wheel = { x: 0, y: 1.35 };
  await place(teacher, "pulley", wheel, { "Across, x": "0", "Height, y": "1.35" });
  const light = await place(teacher, "weight", { x: -0.08, y: 0.2 }, { Mass: "2", "Across, x": "-8 cm" });
  const heavy = await place(teacher, "weight", { x: 0.08, y: 1 }, { Mass: "4000 g", "Across, x": "0,08" });
  const rope = await drawRope(teacher, [
    { x: -0.08, y: 0.19 },
    ...arc(wheel, 0.13, 180, 0),
    { x: 0.08, y: 0.99 },
  ]);
  assert.deepEqual((await teacher.sees()).connections, [`rope1.a ${light}.top`, `rope1.b ${heavy}.top`]);
  assert.deepEqual(wheelsOf(rope), ["pulley1"]);
  await teacher.screenshot("atwood-built");

  await teacher.page.getByRole("combobox", { name: "Playing speed" }).selectOption("0.25");
  await teacher.click("Play");
  await teacher.until(({ time }) => time > 0.6);
  await teacher.click("Pause");
  await graph(teacher, `${heavy}: vertical velocity`);
  assert.equal(await dragSlope(teacher, 0.1, 0.5), "−3.27 m/s²");

  await teacher.click("Reset");
  await teacher.click("Next frame");
  await shows(await readout(teacher, "rope1", "tension"), "26.1 N");
});

lesson("a threaded 4-strand tackle holds 12 kg with 29.4 N", async (room) => {
  const teacher = await readyToBuild(room);
  const at = (x, y) => ({ "Across, x": `${x}`, "Height, y": `${y}` });
  const lower = [-0.4, -0.08].map((x) => ({ x, y: 0.6 }));
  const upper = [-0.24, 0.08].map((x) => ({ x, y: 1.25 }));
  await place(teacher, "anchor", { x: -0.48, y: 1.25 }, at(-0.48, 1.25));
  await place(teacher, "anchor", { x: 0.16, y: 0.2 }, at(0.16, 0.2));
  for (const { x, y } of upper) await place(teacher, "pulley", { x, y }, at(x, y));
  await place(teacher, "block", { x: -0.24, y: 0.47 }, { Mass: "12", Width: "32 cm", ...at(-0.24, 0.472) });
  for (const wheel of lower) await place(teacher, "movable pulley", wheel);
  assert.deepEqual((await teacher.sees()).connections, [
    "block1.left pulley3.hook",
    "block1.right pulley4.hook",
  ]);

  const rope = await drawRope(teacher, [
    { x: -0.48, y: 1.25 },
    ...[0, 1].flatMap((n) => [...arc(lower[n], 0.1, 180, 360), ...arc(upper[n], 0.1, 180, 0)]),
    { x: 0.16, y: 0.2 },
  ]);
  assert.deepEqual(wheelsOf(rope), ["pulley3", "pulley1", "pulley4", "pulley2"]);
  await teacher.click("Play");
  await teacher.watches(1);
  await shows(await readout(teacher, "rope1", "tension"), "29.4 N");
  await teacher.screenshot("tackle-built");
});

lesson("cogwheels snap into mesh and onto a shaft to make a 12:1 train", async (room) => {
  const teacher = await readyToBuild(room);
  const motor = await place(teacher, "motor", { x: -0.6, y: 0.7 }, { "Motor speed": "60" });
  const second = await place(teacher, "cogwheel", { x: 0.5, y: 1 }, { Teeth: "36" });
  await carry(teacher, second, { x: -0.35, y: 0.7 }, { ready: latched });
  const third = await place(teacher, "cogwheel", { x: 0.5, y: 1 }, { Teeth: "12" });
  const shaft = (await teacher.sees()).parts[second];
  await carry(teacher, third, { x: shaft.x + 0.01, y: shaft.y }, { ready: latched });
  const last = await place(teacher, "cogwheel", { x: 0.5, y: 1 }, { Teeth: "48" });
  await carry(teacher, last, { x: shaft.x + 0.305, y: shaft.y }, { ready: latched });

  const start = await teacher.sees();
  await teacher.click("Play");
  const { parts, connections } = await teacher.watches(1);
  await teacher.screenshot("train-built");
  assert.equal(connections.length, 3);
  assertNear(parts[motor].omega, 2 * Math.PI, 0.01, "the motor's spin");
  const turned = (id) => parts[id].angle - start.parts[id].angle;
  assertNear(turned(motor) / turned(last), 12, 0.01, "the ratio");
});

lesson("a stroke winds several turns, a closed one makes a belt, and a rope can be changed", async (room) => {
  const teacher = await readyToBuild(room);
  const [motor, driven, post] = [
    { x: -0.7, y: 0.9 },
    { x: -0.25, y: 0.9 },
    { x: 0.5, y: 1.1 },
  ];
  await place(teacher, "motor", motor);
  await place(teacher, "cogwheel", driven);
  await place(teacher, "post", post);
  await place(teacher, "weight", { x: 0.45, y: 0.5 });
  const belt = await drawRope(teacher, [
    ...arc(motor, 0.15, 90, 270),
    ...arc(driven, 0.15, -90, 90),
    { x: -0.7, y: 1.05 },
  ]);
  assert.ok(belt.spec.loop);

  const rope = await drawRope(teacher, [
    { x: 0.45, y: 0.55 },
    ...arc(post, 0.1, 180, -720),
    { x: 0.55, y: 0.6 },
  ]);
  assertNear(rope.route[1].sweep / (2 * Math.PI), 2.5, 0.05, "the turns");
  await teacher.screenshot("belt-and-coil");
  await teacher.type("Whole turns round post1", "1");
  const { parts } = await teacher.until((seen) => seen.parts.rope1.route[1].sweep < 4 * Math.PI);
  assertNear(rope.length - parts.rope1.length, 2 * Math.PI * 0.05, 0.002, "the length of a turn");
  await teacher.click("Lengthen by 10 cm");
  await teacher.until((seen) => Math.abs(seen.parts.rope1.length - parts.rope1.length - 0.1) < 0.001);
  await teacher.type("Length", "120 cm");
  await teacher.until((seen) => Math.abs(seen.parts.rope1.length - 1.2) < 0.001);
  await teacher.click("Untie");
  await teacher.until(({ connections }) => connections.length === 0);

  await teacher.click("Play");
  const running = await teacher.watches(1);
  assertNear(running.parts.cogwheel2.omega / running.parts.cogwheel1.omega, 0.5, 0.01, "the belt's ratio");
});
