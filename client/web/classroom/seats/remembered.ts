// The students' seats that this browser has had, the latest first.
import { write } from "../../base/storage";
import { KeptCommands } from "../../net/kept_commands";
import { type KeptSeat, keepSeatsOfDevice, seatsOfDevice } from "../../net/kept_seats";
import { unsavedWriting } from "../../net/seat_label";

export const MOST_SEATS = 60;
/** So that somebody who joins again and again does not push out the other classes' seats. */
export const MOST_IN_A_LESSON = 12;
/** A lesson keeps this much of its code for life. */
const LASTING_CHARACTERS = 2;

/** Work that waits for a seat goes when the seat does, since nobody could send it. */
function keepOnly(seats: readonly KeptSeat[]): void {
  for (const { seatToken } of seatsOfDevice()) {
    if (seats.some((seat) => seat.seatToken === seatToken)) continue;
    new KeptCommands("localStorage", seatToken).clear();
    write("localStorage", unsavedWriting(seatToken), undefined);
  }
  keepSeatsOfDevice(seats);
}

/** A seat that is given back has another token than before, and a lesson's code can change. */
export function rememberSeat(seat: KeptSeat, tokenBefore = seat.seatToken): void {
  const isSame = ({ seatToken }: KeptSeat): boolean => [seat.seatToken, tokenBefore].includes(seatToken);
  const all = seatsOfDevice();
  const codes = [seat, ...all.filter(isSame)].map(({ code }) => code);
  const others = all.filter((other) => !isSame(other));
  const classmates = others
    .filter(({ code }) => codes.includes(code))
    .map((other) => ({ ...other, code: seat.code, title: seat.title }));
  const elsewhere = others.filter(({ code }) => !codes.includes(code));
  keepOnly([...[seat, ...classmates].slice(0, MOST_IN_A_LESSON), ...elsewhere].slice(0, MOST_SEATS));
}

export const forgetSeat = ({ seatToken }: KeptSeat): void =>
  keepOnly(seatsOfDevice().filter((seat) => seat.seatToken !== seatToken));

/** Those that may be in the lesson whose code is being typed, the surest first. Only the server can tell. */
export const seatsFor = (code: string): KeptSeat[] =>
  seatsOfDevice()
    .filter((seat) => seat.code.startsWith(code.slice(0, LASTING_CHARACTERS)))
    .sort((a, b) => Number(b.code === code) - Number(a.code === code));

/** Whoever was given "Ana 2" types "Ana" again. */
export const seatsNamed = (typed: string, code: string): KeptSeat[] =>
  seatsFor(code).filter(({ nickname }) =>
    [nickname, nickname.replace(/ \d+$/, "")].some((name) => name.toLowerCase() === typed.toLowerCase()),
  );
