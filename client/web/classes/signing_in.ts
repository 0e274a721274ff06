// What joining must know of classes. The rest of a student's part is fetched on demand.
import { useEffect, useState } from "preact/hooks";
import type { Lesson } from "../model/lesson";
import { CODE_LENGTH } from "../model/lesson_code";
import { keepSeatOfTab } from "../net/kept_seats";
import {
  type KeptStudent,
  forgetStudent,
  keepStudent,
  studentOfTab,
  studentsOfDevice,
} from "../net/kept_students";
import { type Identity, Link, type Status } from "../net/link";

/** The class that a code belongs to. */
export interface Door {
  readonly classCode: string;
  readonly className: string;
  /** Somebody who is not on its list may join by a nickname. */
  readonly takesNicknames: boolean;
}

export const refusalCode = (status: Status | undefined): string | undefined =>
  status?.state === "refused" ? status.phrase?.code : undefined;

export function doorIn(status: Status | undefined): Door | undefined {
  const takesNicknames = refusalCode(status) === "personal_code_or_nickname";
  if (status?.state !== "refused" || !(takesNicknames || refusalCode(status) === "personal_code_needed"))
    return undefined;
  const blank = (name: string): string => {
    const value = status.phrase?.values.find((each) => each.name === name)?.value;
    return value?.case === "text" ? value.value : "";
  };
  return { classCode: blank("code"), className: blank("class"), takesNicknames };
}

/** Asks by a Hello with no name, which takes no seat, so that nobody types a nickname in vain. */
export function useDoor(code: string): Door | undefined {
  const [knock, setKnock] = useState<{ code: string; link: Link }>();
  useEffect(() => {
    if (code.length !== CODE_LENGTH) return undefined;
    const link = new Link(code, {}, () => undefined);
    link.open();
    setKnock({ code, link });
    return () => link.close();
  }, [code]);
  return knock?.code === code ? doorIn(knock.link.status.value) : undefined;
}

/** Those who can carry on here with one tap: in that class or, while no code is typed, in any. */
export function studentsFor(code: string, door: Door | undefined): KeptStudent[] {
  const own = studentOfTab();
  const others = studentsOfDevice().filter(({ token }) => token !== own?.token);
  return (own ? [own, ...others] : others).filter(
    ({ classCode }) => classCode === door?.classCode || classCode.startsWith(code),
  );
}

/** After these, a token is of no use. */
const SHUT_OUT = ["personal_code_wrong", "student_deleted", "this_class_deleted"];

/** Keeps a listed student as the server has them, and forgets one that it has shut out. */
export function keepStudentOf(lesson: Lesson, { studentToken }: Identity): void {
  lesson.link.status.subscribe((status) => {
    const token = (lesson.home.peek() ?? lesson.welcome.peek())?.studentToken ?? studentToken;
    if (token && SHUT_OUT.includes(refusalCode(status) ?? "")) forgetStudent(token);
  });
  let kept = "";
  const keep = (student: KeptStudent, codes: readonly string[]): void => {
    const news = JSON.stringify([student, codes]);
    // News must not bring back somebody who has signed out in another tab.
    if (!student.token || !student.name || news === kept || (kept && !studentOfTab())) return;
    kept = news;
    // Otherwise Back would lead into the seat of whoever had this tab before.
    keepSeatOfTab(undefined);
    keepStudent(student, [student.classCode, ...codes]);
  };
  lesson.onMessage((message) => {
    const [welcome, classroom] = [lesson.welcome.peek(), lesson.classroom.peek()];
    if (message.case === "home") {
      const { studentToken: token, name, code: classCode, className, lessons } = message.value;
      keep(
        { token, name, classCode, className },
        lessons.map(({ code }) => code),
      );
    } else if (welcome && classroom && (message.case === "classroom" || message.case === "roster")) {
      const { classCode, className, code } = classroom;
      keep({ token: welcome.studentToken, name: lesson.nicknameOf(welcome.seat), classCode, className }, [
        code,
      ]);
    }
  });
}
