import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { SIZES, assertNear, lesson } from "./classroom.js";
import { card, numberIn, play, reset, show, shows, step, writtenOnBench } from "./measure.js";
import { PATIENCE_MS } from "./person.js";
import { nextStep, openWindow, unfold } from "./teaching.js";
import { importPlan } from "./weighing.js";

const G = 10;
const ball = (id, at, velocity, mass = 0.5) => ({ id, at, velocity, ball: { mass, radius: 0.04 } });
const THROW = { version: 1, gravity: G, equipment: [ball("ball", { x: -1, y: 0.3 }, { x: 3, y: 4 })] };
const thrown = (time) => ({ x: -1 + 3 * time, y: 0.3 + 4 * time - (G * time ** 2) / 2 });

/** Waits until the canvas has all of these, and gives all that it has. */
async function written(person, ...texts) {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    const all = await writtenOnBench(person);
    if (texts.every((text) => all.includes(text))) return all;
    assert.ok(Date.now() < end, `The bench has ${all.join(" | ")}, and not ${texts.join(" | ")}`);
  }
}

async function project(teacher) {
  await unfold(teacher, "Class", "Projector and preview");
  const projector = await openWindow(teacher, "Open the projector");
  await teacher.page.getByLabel("It shows").selectOption({ label: "Bench and task" });
  await projector.seated();
  return projector;
}

async function select(person, piece) {
  await person.openPanel("Readings");
  await person.page.getByLabel("Part", { exact: true }).selectOption(piece);
}

const view = (person) =>
  person.page.evaluate(() => {
    const { box, scale } = document.getElementById("board").bench.camera.view.value;
    return { ...box, scale };
  });

const diagram = (person) => person.page.getByRole("region", { name: "Free-body diagram" });
const row = (person, name) => diagram(person).getByRole("row", { name: new RegExp(`^${name}`) });
const cells = async (person, name) =>
  (await row(person, name).getByRole("cell").allInnerTexts()).map(numberIn);

/** Where a place along the ruler is, and so many pixels across it. */
async function onRuler(person, along, acrossPx) {
  const { pose, length, marker } = await person.page.evaluate(
    () =>
      document
        .getElementById("board")
        .bench.all("instruments")
        .find(({ zero }) => zero).state.value,
  );
  const [x, y] = [{ start: 0, end: length, marker }[along], acrossPx / (await view(person)).scale];
  const [cos, sin] = [Math.cos(pose.angle), Math.sin(pose.angle)];
  return { x: pose.x + x * cos - y * sin, y: pose.y + x * sin + y * cos };
}

lesson("a throw's strobe marks are measured, and are there after a reload and in a replay", async (room) => {
  const teacher = await room.teacher(THROW);
  await show(teacher, "Components");
  await written(teacher, "5.00 m/s", "vx 3.00 m/s", "vy 4.00 m/s");
  await show(teacher, "Trail", "Strobe marks");
  await teacher.enter("Time between marks", "0");
  await teacher.reads("Type a time from 0.01 s to 10 s.");
  await teacher.enter("Time between marks", "100 ms");
  await step(teacher, 43);
  await teacher.click("Fit everything in view");
  await teacher.moveTo(thrown(0.4));
  await written(teacher, "At 0.4 s: x = 0.200 m, y = 1.100 m");
  await teacher.screenshot("motion-strobe");

  // Each handle is let go a few pixels off its mark.
  const px = 1 / (await view(teacher)).scale;
  const near = ({ x, y }) => ({ x: x + 4 * px, y: y - 3 * px });
  await show(teacher, "Ruler");
  const ruler = card(teacher, "Ruler").locator("strong");
  const [zero, grip] = [await onRuler(teacher, "start", 0), await onRuler(teacher, "start", 20)];
  const held = { x: grip.x, y: grip.y - 10 * px };
  await teacher.stroke([
    held,
    near({ x: held.x + thrown(0.1).x - zero.x, y: held.y + thrown(0.1).y - zero.y }),
  ]);
  await teacher.stroke([await onRuler(teacher, "end", 0), near(thrown(0.5))]);
  await shows(ruler, `${(100 * Math.hypot(1.2, 0.4)).toFixed(1)} cm`);
  await teacher.enter("Ruler’s direction", "0");
  const marker = await onRuler(teacher, "marker", 54);
  await teacher.stroke([marker, near({ x: thrown(0.3).x, y: marker.y })]);
  await shows(ruler, "60.0 cm");
  await teacher.screenshot("motion-ruler");
  await teacher.page.getByRole("switch", { name: "Ruler", exact: true }).uncheck();

  await teacher.page.reload();
  await teacher.seated();
  await teacher.click("Fit everything in view");
  await written(teacher, "0.7 s");
  await teacher.click("Fit everything in view");
  await written(teacher, "0 s", "0.4 s");
  await reset(teacher);
  await written(teacher, "0.4 s");

  await teacher.click("Watch again");
  await teacher.page.getByLabel("Replay speed").waitFor();
  await teacher.page.keyboard.press("End");
  await teacher.until(({ time }) => time > 0.7);
  await teacher.moveTo(thrown(0.2));
  await written(teacher, "At 0.2 s: x = −0.400 m, y = 0.900 m");
  await teacher.page.keyboard.press("Home");
  await teacher.until(({ time }) => time < 0.1);
  assert.ok(!(await written(teacher)).includes("0.4 s"));
});

lesson(
  "a mark is read by a finger and by the keyboard, but not of a part whose motion is hidden",
  async (room) => {
    const secret = ball("secret", { x: 0.5, y: 1.5 }, { x: -0.1 });
    const rules = { hidden: ["secret.motion"] };
    const teacher = await room.teacher({ ...THROW, equipment: [...THROW.equipment, secret], rules });
    await step(teacher, 31);
    const ana = await room.student("Ana", { viewport: SIZES.phone, hasTouch: true });
    await show(ana, "Strobe marks", "Velocity arrows");
    await ana.reads("Some velocities are hidden.");
    await written(ana, "0.1 s");
    await ana.click("Fit everything in view");
    const tap = async (place) => {
      const { x, y } = await ana.toScreen(place);
      await ana.page.touchscreen.tap(x, y);
    };
    const marksRead = async () => (await written(ana)).filter((text) => text.startsWith("At "));
    await tap(thrown(0.1));
    await written(ana, "At 0.1 s: x = −0.700 m, y = 0.650 m");
    await ana.screenshot("motion-tapped");
    await tap({ x: 0.46, y: 0.7 });
    assert.deepEqual(await marksRead(), []);

    // The hand starts at the ball, which is a frame past its last mark.
    await ana.page.locator("#board").focus();
    await ana.page.keyboard.press("Escape");
    await ana.page.keyboard.press("n");
    await written(ana, "At 0.5 s: x = 0.500 m, y = 1.050 m");
  },
);

lesson("marks keep to their closed forms through a bounce, at the playing speed", async (room) => {
  const teacher = await room.teacher({
    ...THROW,
    equipment: [...THROW.equipment, ball("dropped", { x: -1.5, y: 0.54 })],
    surfaces: [{ a: "dropped", b: "floor", restitution: 0.8 }],
  });
  await show(teacher, "Strobe marks");
  await play(teacher, 0.85);
  const [flying, bouncing] = await teacher.page.evaluate(() => {
    const trails = document
      .getElementById("board")
      .bench.all("instruments")
      .find(({ marksIn }) => marksIn);
    return trails.all().map(({ path }) => path.marks(0.01).slice(0, 80));
  });
  const landing = Math.sqrt(1 / G);
  flying.forEach(({ at }, count) => {
    const { x, y } = thrown(count / 100);
    assertNear(Math.hypot(at.x - x, at.y - y), 0, 3e-4, `the throw's mark ${count}`);
  });
  for (const { time, at } of bouncing) {
    const since = time - landing;
    const speed = (since < 0 ? -1 : 0.8) * G * landing;
    assertNear(at.y, 0.04 + speed * since - (G * since ** 2) / 2, 1e-3, `the height at ${time} s`);
  }
  assert.deepEqual([flying.length, bouncing.length], [80, 80]);
});

const [SIN, COS] = [0.5, Math.cos(Math.PI / 6)];
const SLOPE = {
  version: 1,
  gravity: G,
  equipment: [
    { id: "spare", at: { x: -1, y: 0.05 }, weight: { mass: 2, size: 0.1 } },
    { id: "slope", at: { y: 0.6 }, angle_deg: -30, table: { length: 1.6 } },
    {
      id: "block",
      name: "the crate",
      at: { x: -0.4 * COS + 0.05 * SIN, y: 0.6 + 0.4 * SIN + 0.05 * COS },
      angle_deg: -30,
      block: { mass: 2, width: 0.2, height: 0.1 },
    },
  ],
  surfaces: [{ a: "block", b: "slope", static_friction: 0.2, kinetic_friction: 0.2 }],
};

lesson("the forces on a slope are split along it, on the projector and on a phone too", async (room) => {
  const teacher = await room.teacher(SLOPE);
  const projector = await project(teacher);
  const ana = await room.student("Ana", { viewport: SIZES.phone, hasTouch: true, colorScheme: "dark" });
  await step(teacher, 18);
  await select(teacher, "block");
  await show(
    teacher,
    "Free-body diagram",
    "Components",
    "Net force",
    "Acceleration arrows",
    "Momentum arrows",
  );
  await teacher.page.getByLabel("x lies along").selectOption("the surface");
  const normal = 2 * G * COS;
  const net = G - 0.2 * normal;
  await written(
    teacher,
    `Net force ${net.toFixed(2)} N`,
    `${(net / 2).toFixed(2)} m/s²`,
    `${(net * 0.3).toFixed(2)} kg·m/s`,
  );
  await teacher.screenshot("motion-slope");
  await teacher.checkAccessibility();

  await select(ana, "block");
  await show(ana, "Free-body diagram", "Components");
  await ana.enter("Direction of x", "-30");
  for (const person of [teacher, projector, ana]) {
    await person.reads("Forces on the crate");
    await shows(row(person, "Weight").getByRole("cell").first(), "10.0 N");
    const expected = {
      Weight: [G, -normal],
      Normal: [0, normal],
      Friction: [-0.2 * normal, 0],
      Net: [net, 0],
    };
    for (const [name, parts] of Object.entries(expected)) {
      const seen = await cells(person, name);
      parts.forEach((part, axis) => assertNear(seen[axis], part, 0.05, name));
    }
  }
  await projector.screenshot("motion-projector");
  await ana.screenshot("motion-phone-panel");
  await ana.page.getByRole("navigation", { name: "Panels" }).getByRole("button", { name: "Show" }).tap();
  await ana.drawn();
  await ana.screenshot("motion-phone");
  await show(teacher, "Tip to tail", "Force arrows", "Velocity arrows", "Energy bars", "Stopwatch");
  await teacher.screenshot("motion-everything");
  for (const person of [teacher, projector]) {
    await person.reads("Kinetic");
    const board = await person.page.locator("#board").boundingBox();
    for (const each of await person.page.locator(".cards > *").all()) {
      const { x, y, height } = await each.boundingBox();
      assert.ok(x >= board.x && y + height <= board.y + board.height, "A card is off the board");
    }
  }
  await projector.screenshot("motion-projector-everything");
});

lesson(
  "the centre of mass glides on through a collision, unless it would tell a hidden mass",
  async (room) => {
    const scene = {
      version: 1,
      gravity: 0,
      equipment: [
        ball("cue", { x: -0.6, y: 0.54 }, { x: 0.8 }, 0.3),
        ball("mystery", { x: 0, y: 0.5 }, {}, 0.1),
      ],
      surfaces: [{ a: "cue", b: "mystery", restitution: 1 }],
      rules: { hidden: ["mystery.ball.mass"] },
    };
    const teacher = await room.teacher(scene);
    const projector = await project(teacher);
    const ana = await room.student("Ana");
    const all = [
      "Strobe marks",
      "Trail",
      "Centre of mass",
      "Momentum arrows",
      "Acceleration arrows",
      "Net force",
    ];
    for (const person of [ana, teacher]) await show(person, ...all);
    await written(teacher, "0.240 kg·m/s", "Net force 0.00 N");
    await play(teacher, 1.3);
    await teacher.click("Fit everything in view");
    await teacher.moveTo({ x: -0.45 + 0.6 * 1.2, y: 0.53 });
    await written(teacher, "At 1.2 s: x = 0.270 m, y = 0.530 m");
    await teacher.screenshot("motion-centre");
    for (const person of [ana, projector]) {
      await person.reads("The centre of mass is hidden.");
      await person.reads("Some momenta are hidden.");
      await person.until(({ playing, time }) => !playing && time > 1);
      const texts = await written(person);
      const trails = await person.page.evaluate(() =>
        document
          .getElementById("board")
          .bench.all("instruments")
          .find(({ marksIn }) => marksIn)
          .all()
          .map(({ id }) => id),
      );
      assert.deepEqual(trails, ["cue", "mystery"]);
      assert.ok(texts.filter((text) => text.endsWith("kg·m/s")).length <= 1, texts.join());
    }
    await ana.screenshot("motion-hidden");
  },
);

lesson("the view follows a long throw and comes back, with a scale from 1 mm to 1 km", async (room) => {
  const equipment = [ball("ball", { x: 0, y: 0.5 }, { x: 250, y: 20 })];
  const teacher = await room.teacher({ version: 1, gravity: G, equipment });
  const projector = await project(teacher);
  await show(teacher, "Trail", "Strobe marks");
  await teacher.enter("Time between marks", "0.5");
  await teacher.page.getByLabel("View follows").selectOption("ball");
  await projector.reads("A mark every 0.5 s");
  const home = await view(teacher);
  const { parts } = await play(teacher, 3.7);
  for (const person of [teacher, projector]) {
    await person.until(({ playing, time }) => !playing && time > 3);
    const { left, right, bottom, top } = await view(person);
    assert.ok(left < parts.ball.x && parts.ball.x < right && bottom < parts.ball.y && parts.ball.y < top);
  }
  await teacher.screenshot("motion-following");
  await reset(teacher);
  await teacher.drawn();
  assertNear((await view(teacher)).scale, home.scale, 1, "the scale after a reset");
  await teacher.click("Fit everything in view");
  await written(teacher, "0 s", "3.5 s");
  await show(teacher, "Ruler");
  await teacher.screenshot("motion-kilometre");

  const scales = new Set();
  await teacher.page.locator("#board").focus();
  for (const key of [...Array(8).fill("-"), ...Array(38).fill("+")]) {
    await teacher.page.keyboard.press(key);
    scales.add((await writtenOnBench(teacher)).pop());
  }
  assert.deepEqual([...scales].sort(), ["1 mm", "1 cm", "10 cm", "1 m", "10 m", "100 m", "1 km"].sort());
  await teacher.screenshot("motion-millimetre");
});

lesson("a step turns on the diagram and its axes, and the next leaves no old trail", async (room) => {
  const teacher = await room.atDesk();
  const onSlope = {
    show: ["diagram", "components", "along_surface", "tip_to_tail", "strobe"],
    select: "block",
  };
  const steps = [onSlope, { show: ["strobe"] }].map((display) => ({ title: "Slide", scene: SLOPE, display }));
  await importPlan(teacher, { version: 1, title: "Sliding", steps });
  await teacher.click("Start the lesson");
  await room.seat(teacher);
  const ana = await room.student("Ana");
  await step(teacher, 13);
  await shows(row(ana, "Weight").getByRole("cell").first(), "10.0 N");
  await written(ana, "0 s");
  await teacher.click("Begin");
  await nextStep(teacher, ana);
  await diagram(ana).waitFor({ state: "detached" });
  await ana.until(({ time }) => time === 0);
  assert.ok(!(await written(ana)).includes("0 s"));
});
