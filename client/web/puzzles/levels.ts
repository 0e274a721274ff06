import type { Lesson } from "../model/lesson";

/** Whether this seat's group makes its own way through steps that are mostly puzzles. */
export function hasLevels({ plan, place }: Lesson): boolean {
  const { selfPaced = false, steps = [] } = plan.value ?? {};
  const { group = 0, bench } = place.value ?? {};
  const puzzles = steps.filter(({ scene }) => scene?.goals.length).length;
  return selfPaced && group > 0 && group === bench && 2 * puzzles > steps.length;
}
