import { signal } from "@preact/signals";
import { cleanCode } from "../model/code";
import { keepTeacherKey, teacherKey } from "../net/credentials";
import { Role } from "../proto/messages_pb";

export interface Route {
  /** The lesson in the address, if any. */
  readonly code?: string;
  readonly teacherKey?: string;
  /** What a teacher's window is for, if not for teaching. */
  readonly role?: Role;
  /** From a read-only link. It stays in the address, so that the page can be bookmarked. */
  readonly replayToken?: string;
}

const WINDOWS = new Map([
  [Role.PROJECTOR, "#projector"],
  [Role.PREVIEW, "#preview"],
]);

export const addressOf = (code: string, role: Role): string => `/j/${code}${WINDOWS.get(role) ?? ""}`;

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function readRoute(): Route {
  const key = /^#key=(.+)/.exec(location.hash)?.[1];
  if (key) {
    keepTeacherKey(unescaped(key));
    // The address bar may be on the projector.
    history.replaceState(null, "", location.pathname);
  }
  const code = /^\/j\/([^/]+)/.exec(location.pathname)?.[1];
  const role = teacherKey() ? [...WINDOWS].find(([, hash]) => hash === location.hash)?.[0] : undefined;
  const replayToken = /^#replay=(.+)/.exec(location.hash)?.[1];
  return { code: code && cleanCode(unescaped(code)), teacherKey: teacherKey(), role, replayToken };
}

export const route = signal(readRoute());
addEventListener("popstate", () => (route.value = readRoute()));

export function goTo(code?: string): void {
  const path = code ? `/j/${code}` : "/";
  if (path !== location.pathname) history.pushState(null, "", path);
  route.value = readRoute();
}

/** The same lesson under a new code, so Back must not lead to the old one. */
export function followCode(code: string): void {
  history.replaceState(null, "", `/j/${code}${location.hash}`);
  route.value = readRoute();
}

export function signIn(key: string | undefined): void {
  keepTeacherKey(key);
  goTo();
}
