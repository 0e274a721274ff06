/** What the action of a switch or a choice gives if nothing came of it, so that the control goes back. */
export const REFUSED = Symbol();

export const ifRefused = (outcome: unknown, goBack: () => unknown): void =>
  void Promise.resolve(outcome).then((result) => result === REFUSED && goBack());
