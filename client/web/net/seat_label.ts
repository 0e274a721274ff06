import { namesOn, read, write } from "../base/storage";

/** Names a seat of a lesson, whatever the lesson's code becomes, by too little of its token to take it. */
export const seatLabel = (seatToken: string): string => seatToken.slice(0, 10);

/** Where the device keeps the written answers of a seat that the server does not have yet. */
export const unsavedWriting = (seatToken: string): string => `written.${seatLabel(seatToken)}.unsaved`;

/** What has been typed and set up goes with its student into the seat that they are given back. */
export function relabel(from: string, to: string): void {
  for (const shelf of ["sessionStorage", "localStorage"] as const) {
    for (const name of namesOn(shelf).filter((each) => from !== to && each.includes(`.${from}.`))) {
      write(shelf, name.replace(from, to), read(shelf, name));
      write(shelf, name, undefined);
    }
  }
}
