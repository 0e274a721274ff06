// Puzzles solved by a finger within what a phone shows, with the moves that the library's tests play.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SIZES, lesson } from "./classroom.js";
import { fingersOf } from "./fingers.js";
import { arc } from "./person.js";

const FINGER_PX = 44;
const METRES_PER_MS = 0.0006;
const TOUCH_MS = 25;
/** A slow machine must not make the finger jump across a hub. */
const LONGEST_STRIDE = 0.1;
const CIRCLE = 0.17;

function solutionOf(name) {
  const head = `${name} solves: `;
  const lines = readFileSync("tests/library/puzzle_tries.txt", "utf8").split("\n");
  const moves = lines.find((line) => line.startsWith(head)).slice(head.length);
  return moves.split(", ").map((move) => move.split(" "));
}

/** What a finger does for each move. It takes the view as it was fitted, so nothing may pan or zoom. */
async function movesOf(person) {
  const { touch, swipe } = await fingersOf(person);
  const board = await person.page.locator("#board").boundingBox();
  const origin = await person.toScreen({ x: 0, y: 0 });
  const scale = (await person.toScreen({ x: 1, y: 0 })).x - origin.x;
  const onBoard = ({ x, y }) => {
    const point = { x: origin.x + scale * x, y: origin.y - scale * y };
    const [across, down] = [(point.x - board.x) / board.width, (point.y - board.y) / board.height];
    assert.ok(across > 0 && across < 1 && down > 0 && down < 1, `${x}, ${y} is off the board`);
    return point;
  };
  const placeOf = (x, y) => ({ x: Number(x), y: Number(y) });
  let at;
  const lead = async (path) => {
    for (let before = Date.now(); path.length > 0;) {
      await sleep(Math.max(before + TOUCH_MS - Date.now(), 0));
      let stride = Math.min((Date.now() - before) * METRES_PER_MS, LONGEST_STRIDE);
      before = Date.now();
      while (stride > 0 && path.length > 0) {
        const [x, y] = [path[0].x - at.x, path[0].y - at.y];
        const share = Math.min(stride / Math.hypot(x, y), 1);
        stride -= Math.hypot(x, y);
        at = share === 1 ? path.shift() : { x: at.x + share * x, y: at.y + share * y };
      }
      await touch("touchMove", [onBoard(at)]);
    }
  };
  const moves = {
    async take(rope, end) {
      at = (await person.sees()).parts[rope].cord.at(end === "a" ? 0 : -1);
      await touch("touchStart", [onBoard(at)]);
    },
    async wind(wheel, way, laps) {
      const centre = (await person.sees()).parts[wheel];
      const from = (Math.atan2(at.y - centre.y, at.x - centre.x) * 180) / Math.PI;
      await lead(arc(centre, CIRCLE, from, from + (way === "CCW" ? 360 : -360) * laps));
    },
    pull: (x, y) => lead([placeOf(x, y)]),
    async cut(x1, y1, x2, y2) {
      await person.click("Knife");
      await swipe([onBoard(placeOf(x1, y1)), onBoard(placeOf(x2, y2))]);
      await person.click("Hand");
      await person.watches(2);
    },
    drop: () => touch("touchEnd", []),
    wait: (seconds) => person.watches(Number(seconds)),
  };
  return { moves, scale };
}

const PUZZLES = {
  "first-turn": "First turn",
  sandbags: "Sandbags",
  "tied-up": "Tied up",
  "figure-of-eight": "Figure of eight",
  "wind-up-toy": "Wind-up toy",
};

for (const [name, title] of Object.entries(PUZZLES)) {
  lesson(`a finger solves ${name} on a phone`, async (room) => {
    const teacher = await room.teacherWithPlan(title);
    const ana = await room.student("Ana", { viewport: SIZES.phone, hasTouch: true, isMobile: true });
    await teacher.page.close();
    await ana.reads("turning as marked");
    const { parts } = await ana.watches(1);
    const { moves, scale } = await movesOf(ana);
    const hubs = Object.values(parts).flatMap(({ spec }) => spec.hubRadius ?? []);
    const narrowest = 2 * Math.min(...hubs) * scale;
    assert.ok(hubs.length > 0 && narrowest >= FINGER_PX, `a hub is ${narrowest} px wide`);

    for (const [verb, ...words] of solutionOf(name)) await moves[verb](...words);
    await ana.reads("Solved!");
    await ana.screenshot(`puzzle-${name}`);
  });
}

lesson("a jam's notice names only the tools on offer", async (room) => {
  const teacher = await room.teacherWithPlan("Jam");
  const ana = await room.student("Ana");
  await ana.reads("both ways at once. Try the knife.");
  await teacher.click("One bench");
  await teacher.reads("both ways at once. Cut, unhook or remove one of them.");
});
