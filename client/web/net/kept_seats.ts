// A tab keeps its seat through a reload. The device keeps students' seats too, but only offers them, since
// classes share devices.
import { read, write } from "../base/storage";
import type { Role } from "../proto/messages_pb";
import type { Identity } from "./link";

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
