// Setting a puzzle's goals and par, and trying it.
import { create } from "@bufbuild/protobuf";
import { Pending } from "../board/pending";
import type { Lesson } from "../model/lesson";
import { Rulebook } from "../model/rules";
import { type ChangeSettings_Goals, ChangeSettings_GoalsSchema } from "../proto/edits_pb";
import { Rules_Tool, Scene_Making, ScoreSchema } from "../proto/scene_pb";
import type { Figures } from "./score";

const pending = new Pending<ChangeSettings_Goals>();

/** The server has the same rule. */
export function mayMake({ live, isTeacher }: Lesson): boolean {
  const scene = live.scene.value;
  if (!scene || !live.mayTouch.value) return false;
  const rules = new Rulebook(scene.rules);
  const isGiven = scene.goals.length > 0 && scene.making === Scene_Making.GIVEN;
  return isTeacher.value || (!isGiven && rules.offers(Rules_Tool.TRAY) && rules.offers(Rules_Tool.VALUES));
}

/** Gives the refusal, if there is one. */
export function changeGoals(
  lesson: Lesson,
  change: (now: ChangeSettings_Goals) => Partial<ChangeSettings_Goals>,
): Promise<string | undefined> {
  const { goals = [], par, making } = lesson.live.scene.peek() ?? {};
  const first = lesson.isTeacher.peek() ? Scene_Making.GIVEN : Scene_Making.BUILDING;
  const now =
    pending.in(lesson) ??
    create(ChangeSettings_GoalsSchema, { goals, par, making: goals.length > 0 ? making : first });
  const next = { ...now, ...change(now) };
  return pending.during(lesson, next, lesson.tryEdit({ case: "settings", value: { goals: next } }));
}

export const setPar = (lesson: Lesson, figures: Partial<Figures>): Promise<string | undefined> =>
  changeGoals(lesson, ({ par }) => ({
    par: create(ScoreSchema, { rope: par?.rope, cuts: par?.cuts, ...figures }),
  }));

/** With a tenth more rope, up to the next half metre, since no two windings are alike. */
export const parFrom = ({ rope, cuts }: Figures): Figures => ({ rope: Math.ceil(2.2 * rope) / 2, cuts });

/** Goes from building to trying or back, with the bench as it was set up. */
export async function turnTo(lesson: Lesson, making: Scene_Making): Promise<void> {
  const change = changeGoals(lesson, () => ({ making }));
  if ((await lesson.orTell(change)) && lesson.mayRun.peek())
    await lesson.command({ case: "reset", value: {} });
}
