import { signal } from "@preact/signals";

export interface CellPlace {
  readonly bench: number;
  readonly row: number;
  readonly column: number;
}

interface Draft extends CellPlace {
  readonly text: string;
  /** Why it was not taken. */
  readonly problem?: string;
}

/** What is being typed in cells. It is kept here, since a cell's field goes with its panel. */
export class CellDrafts {
  readonly all = signal<readonly Draft[]>([]);

  /** `realId` gives the id that a row or a column has now, since one that waited gets another. */
  constructor(private readonly realId: (id: number) => number) {}

  at(place: CellPlace): Draft | undefined {
    const same = (key: "row" | "column", draft: Draft): boolean =>
      this.realId(draft[key]) === this.realId(place[key]);
    return this.all.value.find(
      (draft) => draft.bench === place.bench && same("row", draft) && same("column", draft),
    );
  }

  set(place: CellPlace, text?: string, problem?: string): void {
    const old = this.at(place);
    const others = this.all.peek().filter((draft) => draft !== old);
    this.all.value = text === undefined ? others : [...others, { ...place, text, problem }];
  }
}
