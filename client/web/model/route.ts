import { signal } from "@preact/signals";
import {
  forgetKeyInEveryTab,
  keepProjectorToken,
  keepTeacherKey,
  projectorToken,
  teacherKey,
} from "../net/credentials";
import { Role } from "../proto/messages_pb";
import { cleanCode } from "./lesson_code";

export interface Route {
  /** The lesson in the address, if any. */
  readonly code?: string;
  /** From a link or the form. It is never stored: the desk swaps it for a pass. */
  readonly offeredKey?: string;
  /** That pass. */
  readonly teacherKey?: string;
  /** What the window is for, if not for a student. */
  readonly role?: Role;
  /** It stays in the address, so that the page can be bookmarked. */
  readonly replayToken?: string;
  readonly projectorToken?: string;
}

export const PREVIEW_HASH = "#preview";
const PROJECTOR_HASH = "#projector";
export const projectorHash = (token: string): string => `${PROJECTOR_HASH}=${token}`;

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function readRoute(): Route {
  const { hash, pathname } = location;
  const linked = /^\/j\/([^/]+)/.exec(pathname)?.[1];
  const code = linked && cleanCode(unescaped(linked));
  const offered = /^#key=(.+)/.exec(hash)?.[1];
  if (offered) {
    // The address bar may be on the projector.
    history.replaceState(null, "", pathname);
    return { code, offeredKey: unescaped(offered) };
  }
  if (code && hash.startsWith(PROJECTOR_HASH)) {
    // Otherwise Back would put the desk on the wall.
    keepTeacherKey(undefined);
    if (hash !== PROJECTOR_HASH) keepProjectorToken(hash.replace(projectorHash(""), ""));
    // The whole class can read this address bar, and the token would outlast a change of the code.
    history.replaceState(null, "", pathname + PROJECTOR_HASH);
    return { code, role: Role.PROJECTOR, projectorToken: projectorToken() };
  }
  const key = teacherKey();
  const role = key === undefined ? undefined : hash === PREVIEW_HASH ? Role.PREVIEW : Role.TEACHER;
  return { code, teacherKey: key, role, replayToken: /^#replay=(.+)/.exec(hash)?.[1] };
}

export const route = signal(readRoute());

/** Another tab may have signed out, even while this page lay in the browser's cache for Back. */
function checkKey(): void {
  const { teacherKey: key, role } = route.peek();
  if (key === undefined || key === teacherKey()) return;
  if (role === Role.PREVIEW) close();
  route.value = readRoute();
}

addEventListener("popstate", () => (route.value = readRoute()));
addEventListener("storage", checkKey);
addEventListener("pageshow", checkKey);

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

export function offerKey(offeredKey: string): void {
  goTo();
  route.value = { offeredKey };
}

/** Goes on to where the address leads. Without a pass, this tab is no longer a teacher's. */
export function signIn(pass: string | undefined): void {
  keepTeacherKey(pass);
  route.value = readRoute();
}

export function signOut(): void {
  forgetKeyInEveryTab();
  goTo();
}
