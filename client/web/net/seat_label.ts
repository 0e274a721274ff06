import { namesOn, read, write } from "../base/storage";

/** Names a seat of a lesson, whatever the lesson's code becomes, by too little of its token to take it. */
export const seatLabel = (seatToken: string): string => seatToken.slice(0, 10);

/** What a tab has typed and set up goes with its student into the seat that they are given back. */
export function relabel(from: string, to: string): void {
  for (const name of namesOn("sessionStorage").filter((each) => from !== to && each.includes(`.${from}.`))) {
    write("sessionStorage", name.replace(from, to), read("sessionStorage", name));
    write("sessionStorage", name, undefined);
  }
}
