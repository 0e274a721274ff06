import { clone } from "@bufbuild/protobuf";
import type { VNode } from "preact";
import { nameInOwnLanguage } from "../../../base/library_text";
import { t } from "../../../base/text";
import { formatSetting, parseQuantity } from "../../../base/units";
import { fieldsOf } from "../../../equipment/catalogue";
import { type Field, pathsIn } from "../../../equipment/fields";
import { namesOf, valueNames } from "../../../equipment/rule_names";
import type { Lesson } from "../../../model/lesson";
import { covers } from "../../../model/rules";
import type { Values as SpecValues } from "../../../model/schema";
import { type Piece, PieceSchema, Rules_Tool } from "../../../proto/scene_pb";
import { Choice } from "../../../widgets/choice";
import { type Commit, NumberField, TextField } from "../../../widgets/text_field";
import { Toggle } from "../../../widgets/toggle";
import { guardOf } from "../../rules/access";
import { may } from "../../rules/may";
import "./values.css";

export interface InspectorProps {
  lesson: Lesson;
  piece: Piece;
}

/** For a count, which the schema cannot hold as a fraction or below zero. */
export const wholeOnly =
  (commit: Commit<number>): Commit<number> =>
  (value) =>
    Number.isInteger(value) && value >= 0 && value < 2 ** 32 ? commit(value) : t("board.values.whole");

function Value({ lesson, piece, field }: InspectorProps & { field: Field }): VNode {
  const label = t(field.label);
  const names = namesOf(piece, field);
  // What is switched on is drawn, so only numbers can be hidden.
  const canHide = field.secret && field.type === "number";
  const guard = guardOf(lesson, { name: names[0] ?? "", label, canHide });
  const change = (apply: (edited: SpecValues) => void): Promise<string | undefined> => {
    const edited = clone(PieceSchema, piece);
    apply(field.ofPiece ? edited : (edited.kind.value ?? {}));
    return lesson.tryEdit({ case: "change", value: { piece: edited, fields: pathsIn(piece, field) } });
  };
  const changeOrTell = (apply: (edited: SpecValues) => void): unknown => lesson.orTell(change(apply));
  if (field.type === "switch") {
    const turn = (on: boolean): unknown => changeOrTell((edited) => field.set(edited, on));
    // A switch also sets, or takes away, the values below it.
    const touched = valueNames(piece).filter((value) => names.some((name) => covers(name, value)));
    const readOnly = !touched.every((value) => may(lesson, Rules_Tool.VALUES, value));
    const aside = names.length === 1 && guard.aside;
    return <Toggle label={label} on={field.value} turn={turn} readOnly={readOnly} aside={aside} />;
  }
  if (field.type === "choice") {
    return (
      <Choice
        label={label}
        value={String(field.value)}
        options={field.options.map(([number, text]) => [String(number), t(text)])}
        choose={(chosen) => changeOrTell((edited) => field.set(edited, Number(chosen)))}
        {...guard}
      />
    );
  }
  if (field.type === "list") {
    const commit: Commit<string> = (text) => {
      const values: number[] = [];
      for (const item of text.split(/[;；、]|[,，]\s/).filter((each) => each.trim())) {
        const parsed = parseQuantity(item, field.unit);
        if ("problem" in parsed) return `${parsed.problem} ${t("board.values.semicolons")}`;
        values.push(parsed.value);
      }
      return change((edited) => field.set(edited, values));
    };
    return (
      <TextField
        long
        label={label}
        unit={field.unit}
        value={field.value.map(formatSetting).join("; ")}
        commit={commit}
        {...guard}
      />
    );
  }
  const commit: Commit<number> = (value) => change((edited) => field.set(edited, value));
  return (
    <NumberField
      label={label}
      unit={field.unit}
      value={field.value}
      blank={field.none && t(field.none)}
      commit={field.whole ? wholeOnly(commit) : commit}
      {...guard}
    />
  );
}

export function Values({ lesson, piece }: InspectorProps): VNode {
  const { id, name } = piece;
  return (
    <>
      <div class="naming">
        <TextField
          label={t("model.field.name")}
          value={nameInOwnLanguage(name)}
          blank={nameInOwnLanguage(id)}
          readOnly={!may(lesson, Rules_Tool.VALUES, `${id}.name`)}
          commit={(typed) =>
            lesson.tryEdit({ case: "change", value: { piece: { id, name: typed.trim() }, fields: ["name"] } })
          }
        />
      </div>
      {fieldsOf(piece).map((field) => (
        <Value key={field.label} lesson={lesson} piece={piece} field={field} />
      ))}
    </>
  );
}
