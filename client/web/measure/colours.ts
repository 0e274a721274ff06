import { computed } from "@preact/signals";
import { palette } from "../drawing/palette";

/** The page's colours and those of measure.css, for drawing on a canvas. */
export const colours = computed(() => {
  const style = getComputedStyle(document.documentElement);
  const named = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return {
    ...palette(),
    force: named("force"),
    velocity: named("velocity"),
    traces: [1, 2, 3, 4].map((number) => named(`trace-${number}`)),
  };
});
