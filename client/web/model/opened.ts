// What is open in place of a lesson's bench. It is the history entry's state, so Back and a reload keep to it.
import { signal } from "@preact/signals";
import { route } from "./route";

/** One student's answer to a question or, with 0 for that, their whole paper. */
export interface Spot {
  readonly seat: number;
  readonly question: number;
}

export interface Opened {
  readonly marks?: boolean;
  readonly spot?: Spot;
  readonly replay?: { readonly bench: number; readonly ms: number };
  /** Whose lab report. 0 is one's own. */
  readonly report?: number;
}

export const opened = signal<Opened>({});

/** The browser takes a moment to go back, and a second press meanwhile would leave the lesson. */
let closing = false;

route.subscribe(() => {
  closing = false;
  opened.value = (history.state as Opened | null) ?? {};
});

/** Over what is open now, which Back returns to. What is of the same kind is replaced instead. */
export function openOver(more: Opened): void {
  if (closing) return;
  const state = { ...opened.peek(), ...more };
  const isDeeper = Object.keys(state).length > Object.keys(opened.peek()).length;
  history[isDeeper ? "pushState" : "replaceState"](state, "");
  opened.value = state;
}

/** Closes that, and all that was opened over it. */
export function closeOpened(kind: keyof Opened): void {
  const kinds = Object.keys(opened.peek());
  if (closing || !kinds.includes(kind)) return;
  closing = true;
  history.go(kinds.indexOf(kind) - kinds.length);
}
