// What most likely comes next, so that one button takes a teacher through the whole lesson.
import { ChevronRight, Cog, Play, Presentation } from "lucide";
import { Draft } from "../../base/drafts";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import type { Lesson } from "../../model/lesson";
import { seatLabel } from "../../net/seat_label";
import { Spotlight_On } from "../../proto/classroom_pb";
import { Poll_Phase, Step_Setting } from "../../proto/plan_pb";
import { type PosedQuestion, prediction, stepQuestions } from "../posed_question";
import { spotlit, turnSpotlight } from "../spotlight";
import { goToStep, isStepForAll, stepCount, stepNumber } from "../steps";
import { visit } from "./gathering";
import { type Move, pollsMove } from "./polling";

/** Then a step for the whole class would pull every group away from its own. */
export const groupsSetThePace = (lesson: Lesson): boolean =>
  lesson.plan.value?.selfPaced === true && lesson.step.value?.setting === Step_Setting.GROUPS;

/** The first question with something still to show, or else the last. Model answers come after the spreads. */
export function questionInTurn(lesson: Lesson): PosedQuestion | undefined {
  const all = stepQuestions(lesson);
  const left = all.filter((posed) => pollsMove(lesson, posed));
  return left.find(({ question }) => !question.written) ?? left[0] ?? all[all.length - 1];
}

export class Lead {
  /** A step without a scene finds the clock where the last one left it, so only this tells that it has run. */
  private readonly played: Draft<readonly number[]>;

  constructor(private readonly bench: BenchSession) {
    const { lesson, source } = bench;
    this.played = new Draft(() => `played.${seatLabel(lesson.classroom.value?.projectorToken ?? "")}`);
    source.onFrame(({ playing, bench: at }) => {
      const [step, played] = [lesson.step.peek(), this.played.value ?? []];
      if (playing && at === 0 && step && !step.scene && !played.includes(step.id))
        this.played.set([...played, step.id]);
    });
  }

  get move(): Move | undefined {
    const { lesson } = this.bench;
    const posed = prediction(lesson);
    const next = stepNumber(lesson) + 1;
    if (spotlit(lesson) === Spotlight_On.CODE) {
      return {
        id: "begin",
        label: t("classroom.steps.begin"),
        icon: Presentation,
        act: () => turnSpotlight(lesson, { on: Spotlight_On.BENCH }),
      };
    }
    // Predictions come before the run, and the run before the answer.
    const running = posed?.phase !== Poll_Phase.ASKING && this.toRun(posed?.phase === Poll_Phase.REVEALED);
    const inTurn = questionInTurn(lesson);
    const move = running || (inTurn && pollsMove(lesson, inTurn));
    if (move) return move;
    if (next >= stepCount(lesson) || groupsSetThePace(lesson)) return undefined;
    return {
      id: "next",
      label: t("classroom.steps.next"),
      icon: ChevronRight,
      act: () => goToStep(lesson, next),
    };
  }

  /** Groups play their own benches. */
  private toRun(revealed: boolean): Move | false {
    const { lesson, source, cover } = this.bench;
    const step = lesson.step.value;
    if (!step || !isStepForAll(lesson)) return false;
    const stage = lesson.classroom.value?.stage ?? 0;
    if (lesson.bench.value !== stage) {
      const act = async (): Promise<unknown> => (await visit(lesson, stage)) && (cover.value = undefined);
      return !revealed && { id: "return", label: t("classroom.steps.rejoin"), icon: Cog, act };
    }
    const hasRun =
      !source.atStart.value &&
      (revealed || stage > 0 || step.scene !== undefined || this.played.value?.includes(step.id));
    if (source.playing.value || hasRun || !source.scene.value?.equipment.length) return false;
    const act = (): unknown => {
      cover.value = undefined;
      if (spotlit(lesson) !== Spotlight_On.BENCH) void turnSpotlight(lesson, { on: Spotlight_On.BENCH });
      return lesson.command({ case: "play", value: {} });
    };
    return { id: "play", label: t("classroom.steps.play"), icon: Play, act };
  }
}
