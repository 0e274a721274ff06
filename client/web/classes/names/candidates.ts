// The students that a list would add, each with what the teacher should know first.
import { type Layout, type Row, isHan, isLikeName, withoutNumbering } from "./columns";

/** The server's limits. */
export const NAME_CHARACTERS = 64;
export const CLASS_STUDENTS = 60;

export type Doubt = "listed" | "twin" | "garbled" | "odd" | "long" | "missing";

export interface Candidate {
  /** Its index among the rows. */
  readonly row: number;
  readonly name: string;
  readonly doubt?: Doubt;
  readonly adds: boolean;
}

/** A letter that was lost in saving or decoding, or UTF-8 that was once read as Windows-1252. */
const GARBLED =
  /[?\ufffd\p{Co}]|[Â-Åä-é][¡-¿€‚ƒ„…†‡ˆ‰‹›Œ•˜™œŸ]|Ã[‘“”–—]|â€|\p{sc=Latin}\p{sc=Han}\p{sc=Latin}/u;
const INVERTED = /^([^,，]+)[,，]([^,，]+)$/;
/** These follow a comma without being a first name. */
const SUFFIX = /^ ?([JS]r\.?|II|III|IV)$/;

/** A spreadsheet's ways to say that a cell is text. */
const unguarded = (cell: string): string => cell.replace(/^="(.*)"$/, "$1").replace(/^'(?=\p{Lu})/u, "");

function joined(first: string, last: string): string {
  // Chinese has the family name first, and lists pad short names with a space.
  return isHan(first + last) ? (last + first).replace(/ /g, "") : `${first} ${last}`.trim();
}

export function nameIn(row: Row, { first, last, secondLast, turns }: Layout): string {
  const cell = (column?: number): string => withoutNumbering(unguarded(row[column ?? -1] ?? ""));
  const [given, family] = [cell(first), `${cell(last)} ${cell(secondLast)}`.trim()];
  const [, before, after = ""] = (turns && !family && INVERTED.exec(given)) || [];
  if (before && !SUFFIX.test(after)) return joined(after.trim(), before.trim());
  // "Name" beside "First name" may be the whole name after all.
  if (family.startsWith(`${given} `) || given.endsWith(` ${family}`))
    return given.length > family.length ? given : family;
  return joined(given, family);
}

const keyOf = (name: string): string => name.normalize("NFC").toLowerCase();

/** `choices` has the rows that the teacher has ticked or unticked. */
export function candidatesIn(
  rows: readonly Row[],
  layout: Layout,
  listed: readonly string[],
  choices: ReadonlyMap<number, boolean> = new Map(),
): Candidate[] {
  const headings = rows[layout.heading ?? -1]?.join();
  const read = rows
    .map((cells, row) => ({ row, cells, name: nameIn(cells, layout) }))
    .filter(({ row, cells }) => row > (layout.heading ?? -1) && cells.join() !== headings);
  // Some teachers list "Student 01" and so on, to keep real names off the server.
  const arePseudonyms = read.every(({ name }) => /^[\p{L} -]*\d+$/u.test(name));
  const onList = new Set(listed.map(keyOf));
  const taken = new Set([...onList, ...read.map(({ name }) => keyOf(name))]);
  const seen = new Map<string, number>();

  const doubtOf = (name: string, count: number): Doubt | undefined => {
    if (name === "") return "missing";
    if (Array.from(name).length > NAME_CHARACTERS) return "long";
    if (GARBLED.test(name)) return "garbled";
    // So a list that is imported again adds no third twin.
    if (onList.has(keyOf(count > 1 ? `${name} ${count}` : name))) return "listed";
    if (!isLikeName(name) && !arePseudonyms) return "odd";
    return count > 1 ? "twin" : undefined;
  };
  const numbered = (name: string): string => {
    let number = 2;
    while (taken.has(keyOf(`${name} ${number}`))) number++;
    taken.add(keyOf(`${name} ${number}`));
    return `${name} ${number}`;
  };
  const added = new Set(onList);
  return read.map(({ row, name }) => {
    const count = (seen.get(keyOf(name)) ?? 0) + 1;
    seen.set(keyOf(name), count);
    const doubt = doubtOf(name, count);
    const adds = canBeAdded(doubt) && (choices.get(row) ?? (doubt === undefined || doubt === "twin"));
    const clashes = adds && added.has(keyOf(name));
    if (adds) added.add(keyOf(name));
    return { row, name: clashes ? numbered(name) : name, doubt, adds };
  });
}

export const canBeAdded = (doubt: Doubt | undefined): boolean => doubt !== "long" && doubt !== "missing";
