import { clone } from "@bufbuild/protobuf";
import type { VNode } from "preact";
import { formatSetting, parseQuantity } from "../../../base/units";
import { kindOf } from "../../../equipment/catalogue";
import { type Field, schemaName } from "../../../equipment/kind";
import { canHide, namesOf, valueNames } from "../../../equipment/rule_names";
import type { Lesson } from "../../../model/lesson";
import { covers } from "../../../model/rules";
import { type Piece, PieceSchema, Rules_Tool } from "../../../proto/scene_pb";
import { type Commit, NumberField, TextField } from "../../../widgets/text_field";
import { Toggle } from "../../../widgets/toggle";
import { guardOf } from "../../rules/access";
import { may } from "../../rules/may";

export interface InspectorProps {
  lesson: Lesson;
  piece: Piece;
}

/** For a count, which the schema cannot hold as a fraction or below zero. */
export const wholeOnly =
  (commit: Commit<number>): Commit<number> =>
  (value) =>
    Number.isInteger(value) && value >= 0 && value < 2 ** 32
      ? commit(value)
      : "Type a whole number, such as 12.";

function Value({ lesson, piece, field }: InspectorProps & { field: Field<unknown> }): VNode {
  const spec = piece.kind.value;
  const names = namesOf(piece, field);
  const guard = guardOf(lesson, { name: names[0] ?? "", label: field.label, canHide: canHide(field) });
  const change = (apply: (edited: unknown) => void): Promise<string | undefined> => {
    const edited = clone(PieceSchema, piece);
    apply(edited.kind.value);
    const fields = field.paths.map((path) => `${schemaName(piece.kind.case ?? "")}.${path}`);
    return lesson.tryEdit({ case: "change", value: { piece: edited, fields } });
  };
  if ("isOn" in field) {
    const turn = async (on: boolean): Promise<void> => {
      const refusal = await change((edited) => field.turn(edited, on));
      if (refusal) lesson.notices.tell(refusal, "refusal");
    };
    // A switch also sets, or takes away, the values below it.
    const touched = valueNames(piece).filter((value) => names.some((name) => covers(name, value)));
    const readOnly = !touched.every((value) => may(lesson, Rules_Tool.VALUES, value));
    return <Toggle label={field.label} on={field.isOn(spec)} turn={turn} readOnly={readOnly} />;
  }
  if ("list" in field) {
    const commit: Commit<string> = (text) => {
      const values: number[] = [];
      for (const item of text.split(/;|,\s/).filter((each) => each.trim())) {
        const parsed = parseQuantity(item, field.unit);
        if ("problem" in parsed) return `${parsed.problem} Put a semicolon between numbers.`;
        values.push(parsed.value);
      }
      return change((edited) => field.setList(edited, values));
    };
    return (
      <TextField
        long
        label={field.label}
        unit={field.unit}
        value={field.list(spec).map(formatSetting).join("; ")}
        commit={commit}
        readOnly={guard.readOnly}
      />
    );
  }
  const commit: Commit<number> = (value) => change((edited) => field.set(edited, value));
  return (
    <NumberField
      label={field.label}
      unit={field.unit}
      value={field.get(spec)}
      commit={field.whole ? wholeOnly(commit) : commit}
      {...guard}
    />
  );
}

export function Values({ lesson, piece }: InspectorProps): VNode {
  const fields = kindOf(piece).fields(piece.kind.value);
  return (
    <>
      {fields.map((field) => (
        <Value key={field.label} lesson={lesson} piece={piece} field={field} />
      ))}
    </>
  );
}
