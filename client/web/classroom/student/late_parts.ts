// Written answers, homework and returned work are in classroom/paper/, which most lessons never fetch.
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { BenchFeature } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import { addWhenNeeded } from "../../board/late_feature";
import type { Lesson } from "../../model/lesson";
import { questionsOf } from "../../model/questions";
import { unsavedWriting } from "../../net/seat_label";
import { read } from "../../base/storage";
import type { AnswerProps } from "./answer";

/** What the Task panel takes from that folder. */
export const lateParts = signal<
  { PaperAnswer: ComponentType<AnswerProps>; HomeworkPacing: ComponentType<{ lesson: Lesson }> } | undefined
>(undefined);

export const isHomework = (lesson: Lesson): boolean => lesson.classroom.value?.homework !== undefined;

/** Then the seat's paper says how every answer stands, and not the class's poll. */
export const goesByPaper = (lesson: Lesson): boolean =>
  isHomework(lesson) || lesson.paper.value?.standing?.returned === true;

const isNeeded = (lesson: Lesson): boolean =>
  goesByPaper(lesson) ||
  questionsOf(lesson.step.value).some(({ written }) => written) ||
  read("localStorage", unsavedWriting(lesson.welcome.value?.seatToken ?? "")) !== undefined;

export function fetchPaperWhenNeeded(bench: BenchSession): void {
  const fetchPaper = async (): Promise<BenchFeature> => {
    const { paperFeature, PaperAnswer, HomeworkPacing } = await import("../paper/paper_feature");
    lateParts.value = { PaperAnswer, HomeworkPacing };
    return paperFeature(bench);
  };
  addWhenNeeded(bench, () => isNeeded(bench.lesson), fetchPaper, "classroom.paper.notArrived");
}
