// What the browser remembers. A tab keeps its seat and the teacher's key through a reload. The device
// keeps a student's seat too, but only offers it, since classes share devices.
import type { Identity } from "./link";

type Shelf = "sessionStorage" | "localStorage";

/** Stands in where the browser refuses storage. */
const memory = new Map<string, string | undefined>();

function read(shelf: Shelf, name: string): string | undefined {
  try {
    return window[shelf].getItem(`ropelab.${name}`) ?? memory.get(shelf + name);
  } catch {
    return memory.get(shelf + name);
  }
}

function write(shelf: Shelf, name: string, value: string | undefined): void {
  try {
    if (value === undefined) window[shelf].removeItem(`ropelab.${name}`);
    else window[shelf].setItem(`ropelab.${name}`, value);
  } catch {
    memory.set(shelf + name, value);
  }
}

/** A projector's or a preview's window starts with a copy of the teacher's seat, which it must not take. */
const seatName = (role: Identity["role"]): string => (role === undefined ? "seat" : `seat.${role}`);

function seatOn(shelf: Shelf, code: string, role?: Identity["role"]): Identity | undefined {
  const saved = new URLSearchParams(read(shelf, seatName(role)));
  if (saved.get("code") !== code) return undefined;
  return { seatToken: saved.get("token") ?? "", nickname: saved.get("nickname") ?? "" };
}

export const teacherKey = (): string | undefined => read("sessionStorage", "key");
export const keepTeacherKey = (key: string | undefined): void => write("sessionStorage", "key", key);

export const seatOfTab = (code: string, role?: Identity["role"]): Identity | undefined =>
  seatOn("sessionStorage", code, role);
export const seatOfDevice = (code: string): Identity | undefined => seatOn("localStorage", code);

export function keepSeat(
  code: string,
  { seatToken = "", nickname = "", teacherKey: key, role }: Identity,
): void {
  const saved = new URLSearchParams({ code, token: seatToken, nickname }).toString();
  write("sessionStorage", seatName(role), saved);
  if (key === undefined) write("localStorage", "seat", saved);
}

/** The device still offers the seat, since an ended lesson may be opened again. */
export const forgetSeat = (role?: Identity["role"]): void =>
  write("sessionStorage", seatName(role), undefined);
