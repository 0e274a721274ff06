// The teacher's switches for the scene's rules.
import { EyeOff, Lock, X } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { inWords } from "../../equipment/rule_names";
import type { Lesson } from "../../model/lesson";
import type { Rulebook } from "../../model/rules";
import { type Rules, Rules_Tool, type Scene } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import { Icon } from "../../widgets/icon";
import { Section } from "../../widgets/section";
import { Toggle } from "../../widgets/toggle";
import type { BenchSession } from "../bench_session";
import { changeRules, rulesOf, setAccess } from "./access";
import "./switches.css";

const TOOLS = [
  [Rules_Tool.PULL_ROPES, "board.rules.pullRopes"],
  [Rules_Tool.PULL_PARTS, "board.rules.pullParts"],
  [Rules_Tool.MOVE, "board.rules.move"],
  [Rules_Tool.ROPES, "board.rules.ropes"],
  [Rules_Tool.KNIFE, "board.rules.knife"],
  [Rules_Tool.HOOKS, "board.rules.hooks"],
  [Rules_Tool.TRAY, "board.rules.tray"],
  [Rules_Tool.VALUES, "board.rules.values"],
  [Rules_Tool.UNDO, "board.rules.undo"],
  [Rules_Tool.RUN, "board.rules.run"],
] as const;

interface ListProps {
  book: Rulebook;
  change: (change: (book: Rulebook) => Rules) => unknown;
  scene?: Scene;
  /** Rules that name nothing, and are listed elsewhere. */
  slipped?: readonly string[];
}

function Listed({ scene, slipped, change, list }: ListProps & { list: "hidden" | "locked" }): VNode | null {
  const names = scene?.rules?.[list].filter((name) => !slipped?.includes(name)) ?? [];
  if (names.length === 0) return null;
  const drop = (name: string): unknown =>
    change(({ rules }) => ({ ...rules, [list]: rules[list].filter((each) => each !== name) }));
  return (
    <Section title={list === "hidden" ? t("board.rules.hidden") : t("board.rules.locked")}>
      <ul class="ruled">
        {names.map((name) => (
          <li key={name}>
            <Icon of={list === "hidden" ? EyeOff : Lock} />
            <span class="sentence">{inWords(name, scene)}</span>
            <Button
              look="icon"
              icon={X}
              label={t(list === "hidden" ? "board.rules.reveal" : "board.rules.unlock", {
                what: inWords(name, scene),
              })}
              onClick={() => drop(name)}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** What is hidden and locked, and the tools on offer: of a bench, or of a step's scene. */
export function RuleSwitches(props: ListProps): VNode {
  const { book, change } = props;
  return (
    <>
      <Listed {...props} list="hidden" />
      <Listed {...props} list="locked" />
      <Section title={t("board.rules.studentsMay")}>
        {TOOLS.map(([tool, label]) => (
          <Toggle
            key={tool}
            label={t(label)}
            on={book.offers(tool)}
            turn={(on) => change((latest) => latest.withTool(tool, on))}
          />
        ))}
      </Section>
    </>
  );
}

export function SceneRules({ lesson }: { lesson: Lesson }): VNode | null {
  if (!lesson.isTeacher.value || !lesson.live.mayTouch.value) return null;
  return (
    <>
      {Boolean(lesson.classroom.value?.groupSize) && <p class="quiet">{t("board.rules.eachBench")}</p>}
      <RuleSwitches
        scene={lesson.live.scene.value}
        slipped={lesson.slips.value.map(({ rule }) => rule)}
        book={rulesOf(lesson)}
        change={(change) => changeRules(lesson, change)}
      />
    </>
  );
}

export function PartLock({ lesson, id }: { lesson: Lesson; id: string }): VNode | null {
  if (!lesson.isTeacher.value || !lesson.live.mayTouch.value) return null;
  return (
    <Section title={t("board.rules.forStudents")}>
      <Toggle
        label={t("board.rules.lockAll")}
        on={rulesOf(lesson).locks(id)}
        turn={(on) => setAccess(lesson, id, on ? "locked" : "editable")}
      />
    </Section>
  );
}

/** `readings` has the label of each reading, by its name in the rules. */
export function ReadingRules({
  bench: { lesson, source },
  readings,
}: {
  bench: BenchSession;
  readings: ReadonlyMap<string, string>;
}): VNode | null {
  if (!lesson.isTeacher.value || !source.mayTouch.value) return null;
  return (
    <Section title={t("board.rules.readable")}>
      {[...readings].map(([name, label]) => (
        <Toggle
          key={name}
          label={label}
          on={!rulesOf(lesson).hides(name)}
          turn={(on) => setAccess(lesson, name, on ? "editable" : "hidden")}
        />
      ))}
    </Section>
  );
}
