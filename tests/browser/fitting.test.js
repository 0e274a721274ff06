// Parts fit where a builder puts them: in mesh, on a surface, or on the end of their rope.
import assert from "node:assert/strict";
import { builderAt, carry, latched, openTray, place, tap, wordsOnBoard } from "./builder.js";
import { SIZES, assertNear, lesson } from "./classroom.js";
import { fingersOf } from "./fingers.js";
import { arc } from "./person.js";
import { field } from "./weighing.js";

const DEGREE = Math.PI / 180;
const EXACT = 3e-4;
const PHONE = { viewport: SIZES.phone, hasTouch: true, isMobile: true };

/** Each has a pitch radius of 0.12 m. */
const wheel = (id, x, y, more) => ({ id, at: { x, y }, cogwheel: { teeth: 24, module: 0.01, ...more } });
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const anglesShown = async (person) =>
  [...new Set(await wordsOnBoard(person))].filter((words) => words.endsWith("°"));

/** The same drag by a mouse, or by a finger on a phone. */
const WAYS = {
  mouse: async (room, scene) => {
    const person = await builderAt(room.teacher(scene));
    const drag = async ([first, ...rest], held) => {
      await person.press(first);
      for (const at of rest) await person.moveTo(at, 3);
      await held?.();
      await person.release();
      await person.caughtUp();
    };
    return { person, drag };
  },
  finger: async (room, scene) => {
    const person = await builderAt(room.teacher(scene, PHONE));
    return { person, drag: (await fingersOf(person)).stroke };
  },
};

const SLOPE = {
  title: "Slope",
  equipment: [
    { id: "slope", at: { x: 0, y: 0.4 }, angle_deg: 25, table: { length: 1.2 } },
    { id: "box", at: { x: -0.4, y: 0.9 }, block: { mass: 1, width: 0.14, height: 0.08 } },
  ],
};

/** It lies flat on the slope, which bears mg cos θ. Gives how far along that it is. */
function assertSeated({ parts }, id, degrees) {
  const [part, { slope }, angle] = [parts[id], parts, degrees * DEGREE];
  const [x, y] = [part.x - slope.x, part.y - slope.y];
  assertNear(part.angle, angle, 1e-3, "its angle");
  assertNear(
    y * Math.cos(angle) - x * Math.sin(angle),
    part.spec.height / 2,
    EXACT,
    "its height over the slope",
  );
  const across = part.reading.forces.map(
    ({ force }) => force.y * Math.cos(angle) - force.x * Math.sin(angle),
  );
  const borne = across.filter((force) => force > 0).reduce((sum, force) => sum + force, 0);
  assertNear(borne, part.spec.mass * 9.81 * Math.cos(angle), 0.05, "the normal force");
  return x * Math.cos(angle) + y * Math.sin(angle);
}

for (const [way, arrive] of Object.entries(WAYS)) {
  lesson(
    `by ${way}, a cogwheel carried between two others meshes with both, and the ring jams`,
    async (room) => {
      const { person, drag } = await arrive(room, {
        title: "Ring",
        equipment: [
          wheel("left", -0.12, 0.4, { motor: { rpm: 20 } }),
          wheel("right", 0.12, 0.4),
          wheel("third", 0.5, 0.85),
        ],
        connections: [{ a: "left.teeth", b: "right.teeth" }],
      });
      await drag(
        [
          { x: 0.5, y: 0.85 },
          { x: 0.2, y: 0.8 },
          { x: 0.008, y: 0.62 },
        ],
        async () => {
          await person.until(latched);
          await person.caughtUp();
          const promises = (await wordsOnBoard(person)).join(" ");
          await person.screenshot(`two-meshes-${way}`);
          assert.match(promises, /left/);
          assert.match(promises, /right/);
        },
      );
      const { parts, connections } = await person.sees();
      assert.deepEqual(connections, [
        "left.teeth right.teeth",
        "left.teeth third.teeth",
        "right.teeth third.teeth",
      ]);
      for (const id of ["left", "right"])
        assertNear(apart(parts.third, parts[id]), 0.24, EXACT, `the way to ${id}`);
      await person.click("Play");
      await person.reads("Jammed");
    },
  );

  lesson(`by ${way}, a block seats itself on a slope, and goes with it to a new angle`, async (room) => {
    const { person, drag } = await arrive(room, SLOPE);
    await drag([
      { x: -0.4, y: 0.9 },
      { x: 0, y: 0.8 },
      { x: 0.2, y: 0.56 },
    ]);
    const along = assertSeated(await person.sees(), "box", 25);
    await drag([{ x: -0.3, y: 0.24 }]);
    await person.openPanel("Part");
    await person.type("Angle", "10");
    assertNear(assertSeated(await person.sees(), "box", 10), along, EXACT, "its place on the slope");
  });

  lesson(`by ${way}, a paused pendulum swings on its length, and shows a round angle`, async (room) => {
    const pivot = { x: 0, y: 1.2 };
    const { person, drag } = await arrive(room, {
      title: "Pendulum",
      sight: { from: { x: -0.7, y: 0.2 }, to: { x: 0.7, y: 1.3 } },
      equipment: [
        { id: "hook", at: pivot, anchor: {} },
        { id: "cord", rope: {} },
        { id: "bob", at: { x: 0, y: 0.5 }, weight: { mass: 0.5 } },
      ],
      connections: [
        { a: "cord.a", b: "hook.eye" },
        { a: "cord.b", b: "bob.top" },
      ],
    });
    const { length } = (await person.sees()).parts.cord;
    let from = 0;
    for (const [to, degrees] of [
      [29.3, 30],
      [-17.2, -17],
    ]) {
      const { bob } = (await person.sees()).parts;
      await drag([bob, ...arc(pivot, 0.74, from - 90, to - 90)], async () => {
        await person.until(({ parts }) => Math.abs(parts.bob.angle / DEGREE - degrees) < 0.05);
        await person.screenshot(`pendulum-aside-${way}`);
        assert.deepEqual(await anglesShown(person), [`${Math.abs(degrees)}°`]);
      });
      const { parts } = await person.sees();
      assertNear(parts.cord.length, length, EXACT, "the rope's length");
      assertNear(apart(parts.bob, pivot), 0.7, EXACT, "the way to the bob");
      assertNear(Math.atan2(parts.bob.x, pivot.y - parts.bob.y) / DEGREE, degrees, 0.05, "the angle");
      from = degrees;
    }
  });
}

lesson("a hinged rod shows its angle too, and stops at a round one", async (room) => {
  const pivot = { x: 0, y: 1 };
  const { person, drag } = await WAYS.mouse(room, {
    title: "Rod",
    equipment: [
      { id: "hook", at: pivot, anchor: {} },
      { id: "bar", at: { x: 0, y: 0.7 }, angle_deg: -90, rod: { length: 0.6, mass: 0.2 } },
    ],
    connections: [{ a: "bar.a", b: "hook.eye" }],
  });
  await drag(arc(pivot, 0.45, -90, -90 + 44.4), async () => {
    await person.until(({ parts }) => Math.abs(parts.bar.angle / DEGREE + 45) < 0.05);
    assert.deepEqual(await anglesShown(person), ["45°"]);
  });
  const { hook, bar } = (await person.sees()).parts;
  assertNear(apart(hook, pivot), 0, EXACT, "the hinge's shift");
  assertNear(bar.angle / DEGREE, -45, 0.05, "the angle");
});

lesson("a block from the tray seats itself on a slope, and a carried one on the floor", async (room) => {
  const teacher = await builderAt(room.teacher(SLOPE));
  await openTray(teacher);
  const id = await place(teacher, "block", { x: 0.2, y: 0.57 });
  assertSeated(await teacher.sees(), id, 25);
  await carry(teacher, "box", { x: 0.5, y: 0.06 });
  assertNear((await teacher.sees()).parts.box.y, 0.04, EXACT, "its height");
});

lesson("cogwheels that are connected under Part keep clear of a third", async (room) => {
  const teacher = await room.teacher({
    title: "In the way",
    equipment: [wheel("first", -0.5, 0.5), wheel("between", 0, 0.5), wheel("last", 0.24, 0.5)],
    connections: [{ a: "between.teeth", b: "last.teeth" }],
  });
  await tap(teacher, { x: -0.5, y: 0.5 });
  await teacher.openPanel("Part");
  await field(teacher, "Bring its").selectOption("first.teeth");
  await field(teacher, "to").selectOption("last.teeth");
  await teacher.click("Connect");
  await teacher.caughtUp();
  const { parts, connections } = await teacher.sees();
  assert.deepEqual(connections, ["between.teeth last.teeth", "first.teeth last.teeth"]);
  assertNear(apart(parts.first, parts.last), 0.24, EXACT, "the way to its partner");
  // Each one's teeth reach a module beyond its pitch circle.
  assert.ok(apart(parts.first, parts.between) > 0.26);
});
