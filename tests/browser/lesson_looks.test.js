// Every step of a library lesson fits a student's screen, at the three sizes. It leaves the pictures in build/screenshots.
// ROPELAB_PLANS names the lessons, as in "atwood,cart", or is "all".
import assert from "node:assert/strict";
import { SIZES, lesson } from "./classroom.js";
import { atStep, doRow, lessonNames } from "./lab.js";

const wanted = process.env.ROPELAB_PLANS ?? "cart";

/** In words, whatever is cut off, has to be scrolled to, or lies over the apparatus. Runs in the page. */
function misfits(mayScroll) {
  const found = [];
  const named = (element) =>
    `<${element.localName} class="${element.className}"> ${element.innerText?.slice(0, 40)}`;
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  for (const box of all("html, .top-bar, .transport, .strip, .lab, .panel > .body, .cards > *, .rail")) {
    const [wide, tall] = [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
    if (wide > 1) found.push(`${wide} px too wide: ${named(box)}`);
    if (tall > 2 && !(mayScroll && box.matches(".lab, .body")))
      found.push(`${tall} px too tall: ${named(box)}`);
  }
  for (const control of all("button, select, input")) {
    const { width, height, left, right } = control.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) found.push(`too small for a finger: ${named(control)}`);
    if (left < 0 || right > innerWidth + 0.5) found.push(`off the screen: ${named(control)}`);
  }
  const canvas = document.getElementById("board");
  const board = canvas.getBoundingClientRect();
  const share = (board.width * board.height) / (innerWidth * innerHeight);
  if (share < 0.25) found.push(`the bench has only ${Math.round(100 * share)}% of the screen`);
  const { moment, camera } = canvas.bench;
  const holds = ({ left, right, top, bottom }, x, y) => x >= left && x <= right && y >= top && y <= bottom;
  for (const { id, pose, cord } of moment.to.time === 0 ? moment.parts : []) {
    const { x, y } = camera.view.value.toScreen(pose);
    const covers = (card) => holds(card.getBoundingClientRect(), board.left + x, board.top + y);
    const card = !cord && all(".cards > *").find(covers);
    if (card) found.push(`${id} is under ${named(card)}`);
  }
  return found;
}

for (const name of wanted === "all" ? lessonNames() : wanted.split(",")) {
  lesson(`${name}: every step fits a student's screen`, async (room) => {
    const { student, goTo, plan } = await atStep(room, name);
    const faults = [];
    const look = async (picture) => {
      for (const [size, viewport] of Object.entries(SIZES).reverse()) {
        await student.page.setViewportSize(viewport);
        await student.drawn();
        await student.drawn();
        await student.screenshot(`${picture}-${size}`);
        const found = await student.page.evaluate(misfits, size === "phone");
        faults.push(...found.map((fault) => `${picture}-${size}: ${fault}`));
      }
    };
    for (const [index, { title, columns, display, setting }] of plan.steps.entries()) {
      await goTo(title);
      await look(`lesson-${name}-${index + 1}`);
      if (!columns || !display?.vary || setting !== "GROUPS") continue;
      for (const share of [0.4, 0.7, 1]) await doRow(student, { [display.vary[0].label]: { share } });
      await look(`lesson-${name}-${index + 1}-rows`);
    }
    assert.deepEqual(faults, []);
  });
}
