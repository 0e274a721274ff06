// The steps of a self-paced plan of puzzles, with what the group has won at each.
import { Map as MapIcon } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import { t } from "../base/text";
import { groupAt } from "../model/groups";
import type { Lesson } from "../model/lesson";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { Icon } from "../widgets/icon";
import { MOST_STARS, Stars, starsFor } from "./score";
import "./level_map.css";

interface Level {
  readonly title: string;
  readonly isPuzzle: boolean;
  /** None until it is solved. */
  readonly stars: number;
}

function levelsOf(lesson: Lesson): Level[] {
  const group = groupAt(lesson, lesson.bench.value);
  return (lesson.plan.value?.steps ?? []).map(({ title, scene }, place) => ({
    title: inOwnLanguage(title),
    isPuzzle: Boolean(scene?.goals.length),
    stars: group?.solved.includes(place) ? starsFor(group.best[place], scene?.par) : 0,
  }));
}

export const levelNow = (lesson: Lesson): number => lesson.place.value?.step ?? 0;

export function goToLevel(lesson: Lesson, step: number): Promise<unknown> {
  return lesson.command({ case: "goToStep", value: { step, id: lesson.plan.peek()?.steps[step]?.id } });
}

export function MapButton({ lesson, open }: { lesson: Lesson; open: () => void }): VNode {
  const where = { level: levelNow(lesson) + 1, count: lesson.plan.value?.steps.length ?? 0 };
  return (
    <button type="button" class="button plain to-map" title={t("puzzles.map.title")} onClick={open}>
      <Icon of={MapIcon} />
      <span class="unseen">{t("puzzles.map.title")}</span> {t("puzzles.map.where", where)}
    </button>
  );
}

export function LevelMap({ lesson, close }: { lesson: Lesson; close: () => void }): VNode {
  const [levels, here] = [levelsOf(lesson), levelNow(lesson)];
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => list.current?.querySelector<HTMLElement>("[aria-current]")?.focus(), []);
  const puzzles = levels.filter(({ isPuzzle }) => isPuzzle);
  const totals = t("puzzles.map.totals", {
    solved: puzzles.filter(({ stars }) => stars > 0).length,
    count: puzzles.length,
    stars: puzzles.reduce((sum, { stars }) => sum + stars, 0),
    most: MOST_STARS * puzzles.length,
  });
  const go = (place: number): void => {
    if (place !== here) void goToLevel(lesson, place);
    close();
  };
  return (
    <Dialog
      title={t("puzzles.map.title")}
      close={close}
      actions={
        <>
          <p>{totals}</p>
          <Button label={t("puzzles.map.back")} onClick={close} />
        </>
      }
    >
      <ol ref={list} class="levels">
        {levels.map(({ title, isPuzzle, stars }, place) => (
          <li key={place}>
            <button
              type="button"
              class={stars > 0 ? "level done" : "level"}
              aria-current={place === here ? "step" : undefined}
              onClick={() => go(place)}
            >
              <span class="cog">
                <svg viewBox="-30 -30 60 60" aria-hidden="true">
                  <circle r="25" pathLength="24" />
                  <circle r="23" />
                </svg>
                <b>{place + 1}</b>
              </span>{" "}
              <span class="title">{title}</span> {isPuzzle && <Stars count={stars} />}
            </button>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
