// Who of a class's list is signed in here. A tab acts as its student, while the device only offers those that it
// has had. Both keep a token and never the personal code, and no seat's token, so that a reset shuts both out.
import { read, write } from "../base/storage";
import { randomName } from "./device";

export interface KeptStudent {
  readonly token: string;
  readonly name: string;
  readonly classCode: string;
  readonly className: string;
}

export interface SignedIn extends KeptStudent {
  /** The class's and its lessons', which this tab enters without asking. */
  readonly codes: readonly string[];
  /** The device's last sign-out before this began. A later one ends it. */
  readonly since?: string;
}

const lastSignOut = (): string | undefined => read("localStorage", "studentSignOut");

export const studentsOfDevice = (): KeptStudent[] =>
  JSON.parse(read("localStorage", "students") ?? "[]") as KeptStudent[];

const keepOnDevice = (students: readonly KeptStudent[]): void =>
  write("localStorage", "students", JSON.stringify(students));

export function studentOfTab(): SignedIn | undefined {
  const student = JSON.parse(read("sessionStorage", "student") ?? "null") as SignedIn | null;
  return student && student.since === lastSignOut() ? student : undefined;
}

/** The token that this page may have in use. A page that Back brings from the browser's cache still has its own. */
let acting = studentOfTab()?.token;

/** True once, if this page's student has been signed out or replaced by another page. */
export function noticeLostStudent(): boolean {
  const before = acting;
  acting = studentOfTab()?.token;
  return before !== undefined && before !== acting;
}

export function dropStudentOfTab(): void {
  acting = undefined;
  write("sessionStorage", "student", undefined);
}

export const isSharedDevice = (): boolean => read("localStorage", "shared") === "true";

/** A shared device offers nobody, since its next user could take the offer. */
export function setSharedDevice(shared: boolean): void {
  write("localStorage", "shared", String(shared));
  const student = studentOfTab();
  if (shared) keepOnDevice([]);
  else if (student) offerAgain(student);
}

function offerAgain({ token, name, classCode, className }: KeptStudent): void {
  const others = studentsOfDevice().filter(
    (other) => other.token !== token && (other.classCode !== classCode || other.name !== name),
  );
  // A second person shows that it is shared, unless somebody has said that it is not.
  if (read("localStorage", "shared") === undefined && others.some((other) => other.name !== name))
    setSharedDevice(true);
  if (!isSharedDevice()) keepOnDevice([{ token, name, classCode, className }, ...others]);
}

export function keepStudent(student: KeptStudent, codes: readonly string[]): void {
  const before = studentOfTab();
  const known = before?.token === student.token ? before.codes : [];
  const signedIn = { ...student, codes: [...new Set([...known, ...codes])], since: lastSignOut() };
  write("sessionStorage", "student", JSON.stringify(signedIn));
  acting = student.token;
  offerAgain(student);
}

/** Reaches every tab, and closed ones that the browser can bring back. */
export function forgetStudent(token: string): void {
  keepOnDevice(studentsOfDevice().filter((student) => student.token !== token));
  write("localStorage", "studentSignOut", randomName());
  dropStudentOfTab();
}
