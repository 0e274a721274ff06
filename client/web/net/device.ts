// The names by which the server knows this browser, and a try to join from it.
import { read, write } from "../base/storage";

/** `randomUUID` needs a secure context, which a classroom's server is not. */
export const randomName = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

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
