// The teacher's pass and the projector's token, which a tab keeps through a reload.
import { forgetDrafts } from "../base/drafts";
import { read, write } from "../base/storage";
import { randomName } from "./device";

export function keepTeacherKey(key: string | undefined): void {
  write("sessionStorage", "key", key);
  write("sessionStorage", "signOut", read("localStorage", "signOut"));
}

/** Nothing, if anybody has signed out in this browser since the tab was given it. Its drafts go with it. */
export function teacherKey(): string | undefined {
  const key = read("sessionStorage", "key");
  if (key === undefined || read("sessionStorage", "signOut") === read("localStorage", "signOut")) return key;
  keepTeacherKey(undefined);
  forgetDrafts();
  return undefined;
}

/** Reaches previews and duplicated tabs, and closed ones that the browser can bring back. */
export const forgetKeyInEveryTab = (): void => write("localStorage", "signOut", randomName());

export const projectorToken = (): string | undefined => read("sessionStorage", "projector");
export const keepProjectorToken = (token: string): void => write("sessionStorage", "projector", token);
