// The teacher's switches for the scene's rules.
import { EyeOff, Lock, X } from "lucide";
import type { VNode } from "preact";
import { inWords } from "../../equipment/rule_names";
import type { Lesson } from "../../model/lesson";
import { Rules_Tool } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import { Icon } from "../../widgets/icon";
import { Section } from "../../widgets/section";
import { Toggle } from "../../widgets/toggle";
import type { BenchSession } from "../bench_session";
import { changeRules, rulesOf, setAccess } from "./access";
import "./switches.css";

const TOOLS = [
  [Rules_Tool.PULL_ROPES, "Pull ropes"],
  [Rules_Tool.PULL_PARTS, "Pull other parts"],
  [Rules_Tool.MOVE, "Move and turn parts"],
  [Rules_Tool.ROPES, "Draw and lengthen ropes"],
  [Rules_Tool.KNIFE, "Cut with the knife"],
  [Rules_Tool.HOOKS, "Hook, mesh and unhook"],
  [Rules_Tool.TRAY, "Add and delete parts"],
  [Rules_Tool.VALUES, "Type values"],
  [Rules_Tool.UNDO, "Undo"],
  [Rules_Tool.RUN, "Play and pause their own bench"],
] as const;

function Listed({ lesson, list }: { lesson: Lesson; list: "hidden" | "locked" }): VNode | null {
  const slipped = lesson.slips.value.map(({ rule }) => rule);
  const names = lesson.live.scene.value?.rules?.[list].filter((name) => !slipped.includes(name)) ?? [];
  if (names.length === 0) return null;
  const drop = (name: string): unknown =>
    changeRules(lesson, ({ rules }) => ({ ...rules, [list]: rules[list].filter((each) => each !== name) }));
  return (
    <Section title={list === "hidden" ? "Hidden from students" : "Locked for students"}>
      <ul class="ruled">
        {names.map((name) => (
          <li key={name}>
            <Icon of={list === "hidden" ? EyeOff : Lock} />
            <span class="sentence">{inWords(name)}</span>
            <Button
              look="icon"
              icon={X}
              label={`${list === "hidden" ? "Reveal" : "Unlock"} ${inWords(name)}`}
              onClick={() => drop(name)}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function SceneRules({ lesson }: { lesson: Lesson }): VNode | null {
  if (!lesson.isTeacher.value || !lesson.live.mayTouch.value) return null;
  return (
    <>
      {Boolean(lesson.classroom.value?.groupSize) && (
        <p class="quiet">Each bench has its own rules. Send this scene to all, to give every group these.</p>
      )}
      <Listed lesson={lesson} list="hidden" />
      <Listed lesson={lesson} list="locked" />
      <Section title="Students may">
        {TOOLS.map(([tool, label]) => (
          <Toggle
            key={tool}
            label={label}
            on={rulesOf(lesson).offers(tool)}
            turn={(on) => changeRules(lesson, (book) => book.withTool(tool, on))}
          />
        ))}
      </Section>
    </>
  );
}

export function PartLock({ lesson, id }: { lesson: Lesson; id: string }): VNode | null {
  if (!lesson.isTeacher.value || !lesson.live.mayTouch.value) return null;
  return (
    <Section title="For students">
      <Toggle
        label="Lock all of it, and its place"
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
    <Section title="Students can read">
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
