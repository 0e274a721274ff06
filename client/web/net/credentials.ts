// What the browser remembers. A tab keeps its seat and the teacher's pass through a reload. The device
// keeps students' seats too, but only offers them, since classes share devices.
import { forgetDrafts } from "../plans/drafts";
import type { Role } from "../proto/messages_pb";
import type { Identity } from "./link";
import { read, write } from "./shelf";

/** `randomUUID` needs a secure context, which a classroom's server is not. */
const randomName = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

function keptRandomName(place: string): string {
  const name = read("localStorage", place) ?? randomName();
  write("localStorage", place, name);
  return name;
}

/** It lets the teacher see which seats were taken from one browser. */
export const deviceName = (): string => keptRandomName("device");

/** The same for a nickname and a code until the server has replied, through a reload or a closed tab too. */
export const ticketFor = (code: string, nickname: string): string =>
  [keptRandomName("ticket"), code, nickname].join(" ");

/** From then on the nickname alone no longer takes that seat. */
export const forgetTicket = (): void => write("localStorage", "ticket", undefined);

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

/** A preview's window starts with a copy of the teacher's seat, which it must not take. A student's has no role. */
const seatName = (role?: Role): string => (role === undefined ? "seat" : `seat.${role}`);

export interface KeptSeat {
  readonly code: string;
  readonly seatToken: string;
  readonly nickname: string;
  /** The lesson's. */
  readonly title: string;
}

const lineOf = ({ code, seatToken, nickname, title }: KeptSeat): string =>
  new URLSearchParams({ code, token: seatToken, nickname, title }).toString();

function seatIn(line: string | undefined): KeptSeat {
  const fields = new URLSearchParams(line);
  const field = (name: string): string => fields.get(name) ?? "";
  return {
    code: field("code"),
    seatToken: field("token"),
    nickname: field("nickname"),
    title: field("title"),
  };
}

export function seatOfTab(code: string, role?: Role): Identity | undefined {
  const { code: kept, seatToken, nickname } = seatIn(read("sessionStorage", seatName(role)));
  return kept === code ? { seatToken, nickname } : undefined;
}

export const keepSeatOfTab = (seat: KeptSeat | undefined, role?: Role): void =>
  write("sessionStorage", seatName(role), seat && lineOf(seat));

export const seatsOfDevice = (): KeptSeat[] =>
  (read("localStorage", "seat") ?? "")
    .split("\n")
    .map(seatIn)
    .filter(({ seatToken }) => seatToken !== "");

export const keepSeatsOfDevice = (seats: readonly KeptSeat[]): void =>
  write("localStorage", "seat", seats.map(lineOf).join("\n") || undefined);
