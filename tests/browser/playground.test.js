// The scene that is there to be played with.
import assert from "node:assert/strict";
import { assertNear, lesson } from "./classroom.js";
import { show, writtenOnBench } from "./measure.js";

lesson("the playground opens running, and its rope winds up the load", async (room) => {
  const teacher = await room.teacher("Ropes and cogwheels");
  const ana = await room.student("Ana");
  await ana.until(({ parts }) => parts.beam.angle < -0.3);
  const start = await ana.until(({ parts }) => parts.beam.angle > 0.1);

  const end = start.parts.cord.cord.at(-1);
  await ana.press(end);
  await ana.moveTo({ x: end.x + 0.5, y: end.y }, 8);
  const { parts } = await teacher.until((seen) => seen.parts.left.y > start.parts.left.y + 0.15);
  const turned = (id) => parts[id].angle - start.parts[id].angle;
  assertNear(turned("small") / turned("big"), 36 / 12, 0.05, "the small cogwheel's ratio");
  await ana.release();

  await show(ana, "Force arrows");
  const written = await writtenOnBench(ana);
  assert.ok(written.includes("1 kg") && written.includes("Weight 9.80 N"), written.join(" | "));
  await ana.screenshot("playground-forces");
});
