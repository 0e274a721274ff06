// A score, beside the par.
import { Cable, Scissors, Star } from "lucide";
import type { VNode } from "preact";
import { numeral } from "../base/numerals";
import { t } from "../base/text";
import type { Score } from "../proto/scene_pb";
import { Icon } from "../widgets/icon";
import "./score.css";

export type Figures = Omit<Score, "$typeName" | "$unknown">;

export const MOST_STARS = 3;

/** One for solving it, and one for each figure that is within the par. Without a par there is none to miss. */
export const starsFor = (score: Figures | undefined, par: Figures | undefined): number =>
  par ? 1 + (score ? Number(score.rope <= par.rope) + Number(score.cuts <= par.cuts) : 0) : MOST_STARS;

/** Rounded up, so that a length over the par never reads as equal to it. */
export const metres = (rope: number): string =>
  numeral((Math.ceil(Math.round(100 * rope) / 10) / 10).toFixed(1));

export function Stars({ count }: { count: number }): VNode {
  return (
    <span class="stars" role="img" aria-label={t("puzzles.score.stars", { count, most: MOST_STARS })}>
      {Array.from({ length: MOST_STARS }, (_, star) => (
        <span key={star} class={star < count ? "won" : undefined}>
          <Icon of={Star} />
        </span>
      ))}
    </span>
  );
}

export function ScoreLine({ score: { rope, cuts }, par }: { score: Figures; par?: Figures }): VNode {
  return (
    <p class="score">
      <span class={par && rope > par.rope ? "over" : undefined} title={t("puzzles.score.ropeTip")}>
        <Icon of={Cable} />
        {par
          ? t("puzzles.score.ropeOfPar", { rope: metres(rope), par: par.rope })
          : t("puzzles.score.rope", { rope: metres(rope) })}
      </span>
      <span class={par && cuts > par.cuts ? "over" : undefined}>
        <Icon of={Scissors} />
        {par ? t("puzzles.score.cutsOfPar", { cuts, par: par.cuts }) : t("puzzles.score.cuts", { cuts })}
      </span>
    </p>
  );
}
