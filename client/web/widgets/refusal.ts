import { useRef } from "preact/hooks";

/**
 * A browser changes a box or a list before the server has agreed. Give this the outcome of the control's action:
 * if that is a promise of nothing, as a refused command is, `show` is called with what the control should show.
 */
export function useGoingBack<Value>(
  value: Value,
): (outcome: unknown, show: (value: Value) => unknown) => void {
  const newest = useRef(value);
  newest.current = value;
  return (outcome, show) => {
    if (outcome instanceof Promise) void outcome.then((done: unknown) => done ?? show(newest.current));
  };
}
