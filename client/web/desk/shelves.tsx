// Everything that a lesson can start from.
import { Plus, Undo2 } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import { hasWords } from "../base/search";
import { t } from "../base/text";
import { ClassChoice } from "../classes/class_list";
import { nounOf } from "../equipment/catalogue";
import type { Desk } from "../proto/messages_pb";
import type { PlanSummary } from "../proto/plan_pb";
import type { Snapshot } from "../proto/snapshot_pb";
import { Button } from "../widgets/button";
import { FileButton } from "../widgets/file_button";
import { PlanCard, SceneCard } from "./cards";
import { SharedLinks } from "./shared_links";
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
  links: { title: "sharing.desk.title", about: "sharing.desk.about" },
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
      {children}
    </section>
  );
}

export function Shelves({ desk, contents }: { desk: TeachersDesk; contents: Desk }): VNode {
  const { plans, scenes } = contents;
  const [search, setSearch] = useState("");
  const isFound = (texts: readonly string[], picture?: Snapshot): boolean =>
    hasWords(
      [...texts, ...texts.map(inOwnLanguage), ...new Set(picture?.scene?.equipment.map(nounOf))],
      search,
    );
  const found = plans.filter(({ title, topic, summary, picture }) =>
    isFound([title, topic, summary], picture),
  );
  const foundScenes = scenes.filter(({ topic, summary, snapshot }) =>
    isFound([snapshot?.scene?.title ?? "", topic, summary], snapshot),
  );
  // The library comes in the order of the course, and a lesson's topic is its unit.
  const lessons = found.filter(({ own, puzzle }) => !own && !puzzle);
  const units = [...new Set(lessons.map(({ topic }) => topic))];
  const nothing = search.trim() !== "" && <p class="quiet">{t("desk.shelves.noMatch")}</p>;
  const shelved = (all: readonly VNode[]): ComponentChildren =>
    all.length > 0 ? <div class="shelved">{all}</div> : nothing;
  const cards = (shown: readonly PlanSummary[]): ComponentChildren =>
    shelved(shown.map((plan) => <PlanCard key={plan.name} plan={plan} desk={desk} />));
  const deleted = desk.deleted.value;
  const refuse = (text: string): void => desk.notices.tell(text, "refusal");
  return (
    <>
      <Shelf
        id="lessons"
        actions={
          <input
            type="search"
            aria-label={t("desk.shelves.search")}
            placeholder={t("desk.shelves.search")}
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        }
      >
        {units.map((unit) => (
          <div key={unit} class="unit">
            <h3>{inOwnLanguage(unit)}</h3>
            {cards(lessons.filter(({ topic }) => topic === unit))}
          </div>
        ))}
        {units.length === 0 && nothing}
      </Shelf>
      <Shelf id="puzzles">{cards(found.filter(({ own, puzzle }) => !own && puzzle))}</Shelf>
      <Shelf
        id="scenes"
        actions={
          <>
            <ClassChoice desk={desk} />
            <FileButton
              label={t("desk.shelves.fromFile")}
              refuse={refuse}
              load={(value) => desk.open({ case: "file", value })}
            />
          </>
        }
      >
        {shelved(foundScenes.map((scene) => <SceneCard key={scene.name} scene={scene} desk={desk} />))}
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
        {cards(found.filter(({ own }) => own))}
      </Shelf>
      <Shelf id="links">
        <SharedLinks desk={desk} contents={contents} />
      </Shelf>
    </>
  );
}
