// Written answers, homework and returned work are in classroom/paper/, which most lessons never fetch.
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Lesson } from "../../model/lesson";
import type { AnswerProps } from "./answer";

/** What the Task panel takes from that folder. */
interface LateParts {
  readonly PaperAnswer: ComponentType<AnswerProps>;
  readonly PaperStrip: ComponentType<{ lesson: Lesson }>;
  readonly HomeworkPacing: ComponentType<{ lesson: Lesson }>;
}

export const lateParts = signal<LateParts | undefined>(undefined);

export const isHomework = (lesson: Lesson): boolean => lesson.classroom.value?.homework !== undefined;

/** Then the seat's paper says how every answer stands, and not the class's poll. */
export const goesByPaper = (lesson: Lesson): boolean =>
  isHomework(lesson) || lesson.paper.value?.standing?.returned === true;
