// The server's dates are seconds since 1970. People see them in their own device's time zone.
import { formatDate } from "../base/text";

export const dateOf = (seconds: bigint): Date => new Date(Number(seconds) * 1000);

/** With the weekday, by which a school thinks, and with the year only if it is another. */
export function inWords(seconds: bigint): string {
  const date = dateOf(seconds);
  return formatDate(date, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** Such as "2027-01-09", as a date field has it. */
export const dayOf = (date: Date): string =>
  [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");

/** From a date field and a time field. A date with no zone is read as a local one. */
export function secondsAt(day: string, time: string): bigint | undefined {
  const ms = new Date(`${day}T${time}`).getTime();
  return Number.isNaN(ms) ? undefined : BigInt(ms / 1000);
}
