import type { VNode } from "preact";
import { t } from "../../base/text";
import { Choice } from "../../widgets/choice";
import { Toggle } from "../../widgets/toggle";
import { type Candidate, type Doubt, NAME_CHARACTERS, canBeAdded } from "./candidates";
import { type Layout, type Row, widthOf } from "./columns";

const NONE = "none";

interface LayoutProps {
  rows: readonly Row[];
  layout: Layout;
  change: (layout: Layout) => void;
}

export function LayoutChoices({ rows, layout, change }: LayoutProps): VNode {
  const { heading, first, last, secondLast, turns } = layout;
  const width = widthOf(rows);
  const columns = Array.from({ length: width }, (_, index): [string, string] => {
    const samples = rows.slice(heading).flatMap((row) => row[index] || []);
    return [
      String(index),
      t("classes.import.column", { number: index + 1, samples: samples.slice(0, 2).join(", ") }),
    ];
  });
  const choice = (label: string, part: "first" | "last" | "secondLast"): VNode => (
    <Choice
      label={label}
      value={String(layout[part] ?? NONE)}
      options={part === "first" ? columns : [[NONE, t("classes.import.noColumn")], ...columns]}
      choose={(value) => change({ ...layout, [part]: value === NONE ? undefined : Number(value) })}
    />
  );
  return (
    <>
      {width > 1 && choice(t("classes.import.first"), "first")}
      {width > 1 && choice(t("classes.import.last"), "last")}
      {width > 2 &&
        (last ?? secondLast) !== undefined &&
        choice(t("classes.import.secondLast"), "secondLast")}
      {(rows.length > 1 || heading !== undefined) && (
        <Toggle
          label={t("classes.import.headings", { count: (heading ?? 0) + 1 })}
          on={heading !== undefined}
          turn={(on) => change({ ...layout, heading: on ? 0 : undefined })}
        />
      )}
      {last === undefined && rows.some((row) => /[,，]/.test(row[first] ?? "")) && (
        <Toggle label={t("classes.import.turn")} on={turns} turn={(on) => change({ ...layout, turns: on })} />
      )}
    </>
  );
}

const doubtInWords = (doubt: Doubt): string => t("classes.import.doubt", { doubt, limit: NAME_CHARACTERS });

interface CandidatesProps {
  rows: readonly Row[];
  candidates: readonly Candidate[];
  choose: (row: number, adds: boolean) => void;
}

export function Candidates({ rows, candidates, choose }: CandidatesProps): VNode {
  return (
    <ul class="candidates" aria-label={t("classes.import.preview")}>
      {candidates.map(({ row, name, doubt, adds }) => (
        <li key={row}>
          <label>
            <input
              type="checkbox"
              checked={adds}
              disabled={!canBeAdded(doubt)}
              onChange={({ currentTarget }) => choose(row, currentTarget.checked)}
            />
            <bdi>{name || rows[row]?.filter(Boolean).join(" · ")}</bdi>
            {doubt && (
              <small class={doubt === "listed" || doubt === "twin" ? "quiet" : "problem"}>
                {doubtInWords(doubt)}
              </small>
            )}
          </label>
        </li>
      ))}
    </ul>
  );
}
