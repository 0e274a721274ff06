// A value's standing under the scene's rules: the teacher's choice of it, and what that leaves a student.
import { EyeOff, type IconNode, Lock, LockOpen } from "lucide";
import type { VNode } from "preact";
import { type TextKey, t } from "../../base/text";
import { allNames } from "../../equipment/rule_names";
import type { BenchSource } from "../../model/bench_source";
import type { Lesson } from "../../model/lesson";
import { type Access, Rulebook, covers } from "../../model/rules";
import { type Rules, Rules_Tool } from "../../proto/scene_pb";
import { Icon } from "../../widgets/icon";
import { useGoingBack } from "../../widgets/refusal";
import type { Guard } from "../../widgets/text_field";
import { Pending } from "../pending";
import { may } from "./may";
import "./access.css";

const CHOICES: Record<Access, { text: TextKey; icon: IconNode }> = {
  editable: { text: "board.access.editable", icon: LockOpen },
  locked: { text: "board.access.locked", icon: Lock },
  hidden: { text: "board.access.hidden", icon: EyeOff },
};

const pending = new Pending<Rules>();

/** The rules as they bind students, whoever is looking. */
export const rulesOf = (lesson: Lesson, source: BenchSource = lesson.live): Rulebook =>
  new Rulebook(source.scene.value?.rules).spellingOut(lesson.slips.value);

export function changeRules(lesson: Lesson, change: (book: Rulebook) => Rules): Promise<unknown> {
  const rules = change(new Rulebook(pending.in(lesson) ?? lesson.live.scene.peek()?.rules));
  return lesson.orTell(pending.during(lesson, rules, lesson.tryEdit({ case: "settings", value: { rules } })));
}

export function setAccess(lesson: Lesson, name: string, access: Access): Promise<unknown> {
  const scene = lesson.live.scene.peek();
  const inTheWay = lesson.slips.peek().filter(({ meant }) => meant.some((rule) => covers(rule, name)));
  return changeRules(lesson, (book) =>
    book.spellingOut(inTheWay).withAccess(name, access, scene ? allNames(scene) : []),
  );
}

export interface Value {
  /** As rules name it. */
  readonly name: string;
  readonly label: string;
  readonly canHide?: boolean;
}

interface AccessProps {
  book: Rulebook;
  value: Value;
  choose: (access: Access) => unknown;
}

export function AccessChoice({ book, value, choose }: AccessProps): VNode {
  const access = book.access(value.name);
  const lockedWhole = book.locks(value.name.split(".", 1).join());
  const ifRefused = useGoingBack(access);
  return (
    <span class={`access ${access}`}>
      <Icon of={CHOICES[access].icon} />
      <select
        aria-label={t("board.access.label", { label: value.label })}
        title={t(CHOICES[access].text)}
        value={access}
        onChange={({ currentTarget }) =>
          ifRefused(choose(currentTarget.value as Access), (was) => (currentTarget.value = was))
        }
      >
        <option value="editable" disabled={lockedWhole}>
          {t(CHOICES.editable.text)}
        </option>
        <option value="locked">{t(CHOICES.locked.text)}</option>
        {(value.canHide === true || access === "hidden") && (
          <option value="hidden">{t(CHOICES.hidden.text)}</option>
        )}
      </select>
    </span>
  );
}

export const guardOf = (lesson: Lesson, value: Value): Guard => ({
  secret: lesson.live.rules.value.hides(value.name),
  readOnly: !may(lesson, Rules_Tool.VALUES, value.name),
  aside: lesson.isTeacher.value && lesson.live.mayTouch.value && (
    <AccessChoice
      book={rulesOf(lesson)}
      value={value}
      choose={(access) => setAccess(lesson, value.name, access)}
    />
  ),
});
