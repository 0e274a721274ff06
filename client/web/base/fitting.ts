// Numerical help for shapes that are made by hand.

const NUDGE = 1e-7;

const dot = (a: readonly number[], b: readonly number[]): number =>
  a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);

/** One Gauss-Newton step towards the least sum of squares. The misses must depend on every unknown. */
export function improved(
  misses: (unknowns: readonly number[]) => number[],
  guess: readonly number[],
): number[] {
  const now = misses(guess);
  const slopes = guess.map((_, nudged) =>
    misses(guess.map((value, index) => (index === nudged ? value + NUDGE : value))).map(
      (miss, index) => (miss - (now[index] ?? 0)) / NUDGE,
    ),
  );
  // The normal equations are positive definite, so elimination needs no pivoting.
  let rows = slopes.map((own) => [...slopes, now].map((other) => dot(own, other)));
  for (let column = 0; column < guess.length; column++) {
    const unit = (rows[column] ?? []).map((value, _, row) => value / (row[column] ?? 1));
    rows = rows.map((row, index) =>
      index === column ? unit : row.map((value, place) => value - (row[column] ?? 0) * (unit[place] ?? 0)),
    );
  }
  return guess.map((value, index) => value - (rows[index]?.[guess.length] ?? 0));
}

/** Douglas-Peucker, worst first: at most `most` of the items, with the first and the last among them. */
export function simplified<Item>(
  items: readonly Item[],
  miss: (item: Item, from: Item, to: Item) => number,
  tolerance: number,
  most: number,
): Item[] {
  const kept = new Set([0, items.length - 1]);
  while (kept.size < most) {
    const order = [...kept].sort((a, b) => a - b).map((index) => items[index] as Item);
    let [worst, greatest, passed] = [-1, tolerance, 0];
    items.forEach((item, index) => {
      if (kept.has(index)) passed++;
      const by = kept.has(index) ? 0 : miss(item, order[passed - 1] as Item, order[passed] as Item);
      if (by > greatest) [worst, greatest] = [index, by];
    });
    if (worst < 0) break;
    kept.add(worst);
  }
  return items.filter((_, index) => kept.has(index));
}
