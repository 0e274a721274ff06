import assert from "node:assert/strict";
import { test } from "node:test";
import { ignoreSecondClicks } from "../../client/web/widgets/double_click";

class Element {
  constructor(repeats = false) {
    this.hasAttribute = () => repeats;
  }
  closest() {
    return this;
  }
}

/** Gives the way to tap a control as Safari reports it, which is without a count, and whether that acts. */
function tapping() {
  const listeners = {};
  Object.assign(globalThis, {
    Element,
    window: { addEventListener: (type, act) => (listeners[type] = act) },
  });
  ignoreSecondClicks();
  return (target, timeStamp, clientX = 0) => {
    let acts = true;
    listeners.pointerdown({ pointerType: "touch", timeStamp, clientX, clientY: 0 });
    listeners.click({ target, detail: 1, preventDefault() {}, stopPropagation: () => (acts = false) });
    return acts;
  };
}

test("a double tap acts once, whatever has moved under the finger", () => {
  const tap = tapping();
  const [bin, next] = [new Element(), new Element()];
  assert.deepEqual(
    [tap(bin, 0), tap(next, 200), tap(next, 1000), tap(bin, 1100, 60)],
    [true, false, true, true],
  );
});

test("a button for pressing at speed takes every tap, but none that was begun on another", () => {
  const tap = tapping();
  const step = new Element(true);
  assert.deepEqual([tap(step, 0), tap(step, 150), tap(step, 300)], [true, true, true]);
  assert.deepEqual([tap(new Element(), 1000), tap(step, 1150)], [true, false]);
});
