// Everything that a lesson can start from.
import { Plus, Undo2 } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import type { Desk } from "../proto/messages_pb";
import type { PlanSummary } from "../proto/plan_pb";
import { Button } from "../widgets/button";
import { FileButton } from "../widgets/file_button";
import { PlanCard, SceneCard } from "./cards";
import type { TeachersDesk } from "./teachers_desk";
import "./shelves.css";

const SHELVES = {
  lessons: { title: "desk.shelves.lessons", about: "desk.shelves.aboutLessons" },
  puzzles: { title: "desk.shelves.puzzles", about: "desk.shelves.aboutPuzzles" },
  scenes: { title: "desk.shelves.scenes", about: "desk.shelves.aboutScenes" },
  own: {
    title: "desk.shelves.own",
    about: "desk.shelves.aboutOwn",
  },
} as const;
type ShelfId = keyof typeof SHELVES;

const idOf = (shelf: string): string => `shelf-${shelf}`;

export function ShelfLinks(): VNode {
  return (
    <nav class="row" aria-label={t("desk.shelves.title")}>
      {Object.entries(SHELVES).map(([id, { title }]) => (
        <Button
          key={id}
          label={t(title)}
          onClick={() => document.getElementById(idOf(id))?.scrollIntoView()}
        />
      ))}
    </nav>
  );
}

function Shelf({
  id,
  actions,
  children,
}: {
  id: ShelfId;
  actions?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  const { title, about } = SHELVES[id];
  return (
    <section id={idOf(id)} class="shelf" aria-label={t(title)}>
      <div class="heading">
        <div>
          <h2>{t(title)}</h2>
          <p class="quiet">{t(about)}</p>
        </div>
        <div class="row">{actions}</div>
      </div>
      <div class="shelved">{children}</div>
    </section>
  );
}

export function Shelves({
  desk,
  contents: { plans, scenes },
}: {
  desk: TeachersDesk;
  contents: Desk;
}): VNode {
  const [topic, setTopic] = useState("");
  const lessons = plans.filter(({ own, puzzle }) => !own && !puzzle);
  const topics = [...new Set(lessons.map((plan) => plan.topic))];
  const cards = (shown: readonly PlanSummary[]): VNode[] =>
    shown.map((plan) => <PlanCard key={plan.name} plan={plan} desk={desk} />);
  const deleted = desk.deleted.value;
  const refuse = (text: string): void => desk.notices.tell(text, "refusal");
  return (
    <>
      <Shelf
        id="lessons"
        actions={
          <select
            aria-label={t("desk.shelves.topic")}
            value={topic}
            onChange={({ currentTarget }) => setTopic(currentTarget.value)}
          >
            <option value="">{t("desk.shelves.everyTopic")}</option>
            {topics.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        }
      >
        {cards((topic ? [topic] : topics).flatMap((each) => lessons.filter((plan) => plan.topic === each)))}
      </Shelf>
      <Shelf id="puzzles">{cards(plans.filter(({ own, puzzle }) => !own && puzzle))}</Shelf>
      <Shelf
        id="scenes"
        actions={
          <FileButton
            label={t("desk.shelves.fromFile")}
            refuse={refuse}
            load={(value) => desk.open({ case: "file", value })}
          />
        }
      >
        {scenes.map((scene) => (
          <SceneCard key={scene.name} scene={scene} desk={desk} />
        ))}
      </Shelf>
      <Shelf
        id="own"
        actions={
          <>
            {deleted && (
              <Button
                icon={Undo2}
                label={t("desk.shelves.putBack", { title: deleted.title || t("model.untitled") })}
                onClick={() => desk.putPlanBack()}
              />
            )}
            <Button icon={Plus} label={t("desk.shelves.write")} onClick={() => desk.editing.open()} />
            <FileButton
              label={t("desk.shelves.import")}
              refuse={refuse}
              load={async (value) => (await desk.keepPlan({ case: "file", value })).refusal}
            />
          </>
        }
      >
        {cards(plans.filter(({ own }) => own))}
      </Shelf>
    </>
  );
}
