import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const LEAST_PERCENT = 50;
const STEP_PERCENT = 5;

/** A formula does not wrap, but scrolls in a box of its own. */
const hasCutFormula = (box: Element): boolean =>
  [...box.querySelectorAll(".typeset")].some((each) => each.scrollWidth > each.clientWidth + 1);

/** Shrinks its text until it fits, for a screen that nobody is there to scroll. */
export function Fitted({ class: name, children }: { class: string; children: ComponentChildren }): VNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const fit = (): void => {
      for (let percent = 100; percent >= LEAST_PERCENT; percent -= STEP_PERCENT) {
        box.style.fontSize = `${percent}%`;
        if (box.scrollHeight <= box.clientHeight && !hasCutFormula(box)) return;
      }
    };
    const resizes = new ResizeObserver(fit);
    const changes = new MutationObserver(fit);
    resizes.observe(box);
    changes.observe(box, { childList: true, characterData: true, subtree: true });
    // A picture has no size until it has loaded.
    box.addEventListener("load", fit, { capture: true });
    return () => {
      box.removeEventListener("load", fit, { capture: true });
      resizes.disconnect();
      changes.disconnect();
    };
  }, []);
  return (
    <div ref={ref} class={name}>
      {children}
    </div>
  );
}
