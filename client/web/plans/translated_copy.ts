import { clone } from "@bufbuild/protobuf";
import { inOwnLanguage, replaceTexts } from "../base/library_text";
import { isFormula, withOwnLabels } from "../measure/table/formulas";
import { type Plan, PlanSchema } from "../proto/plan_pb";

/** A plan of the library as this teacher reads it, to become their own. Its formulas follow its columns' labels. */
export function translatedCopy(plan: Plan): Plan {
  const copy = clone(PlanSchema, plan);
  replaceTexts(copy, inOwnLanguage);
  for (const column of copy.steps.flatMap(({ columns }) => columns.filter(isFormula)))
    column.source = withOwnLabels(column.source);
  return copy;
}
