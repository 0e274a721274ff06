// The browser's storage. A tab's outlasts a reload, and a device's a closed tab too.

export type Shelf = "sessionStorage" | "localStorage";

/** For what a student has typed and the server does not have yet. */
export let seatsShelf: Shelf = "localStorage";
/** A private copy leaves nothing on the device. */
export const keepSeatsInTab = (): void => void (seatsShelf = "sessionStorage");

/** Stands in where the browser refuses storage, or has no more room. */
const memory = new Map<string, string | undefined>();

export function read(shelf: Shelf, name: string): string | undefined {
  if (memory.has(shelf + name)) return memory.get(shelf + name);
  try {
    return window[shelf].getItem(`ropelab.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function write(shelf: Shelf, name: string, value: string | undefined): void {
  try {
    if (value === undefined) window[shelf].removeItem(`ropelab.${name}`);
    else window[shelf].setItem(`ropelab.${name}`, value);
    memory.delete(shelf + name);
  } catch {
    memory.set(shelf + name, value);
  }
}

/** Whether the browser refused what was last written. */
export const isOnlyInMemory = (shelf: Shelf, name: string): boolean => memory.has(shelf + name);

export function namesOn(shelf: Shelf): string[] {
  const named = (keys: Iterable<string>, start: string): string[] =>
    [...keys].flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []));
  let stored: string[] = [];
  try {
    stored = named(Object.keys(window[shelf]), "ropelab.");
  } catch {
    // Then all of it is in memory.
  }
  return [...stored, ...named(memory.keys(), shelf)].filter((name) => read(shelf, name) !== undefined);
}
