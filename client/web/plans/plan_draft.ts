// A plan as it is being typed. It is plain JSON, so the tab can keep it, and its numbers are still text.
// In a running lesson, answers, benches and table columns belong to its ids. Whatever is new has the id 0.
import { type JsonValue, create, fromJson, toJson } from "@bufbuild/protobuf";
import { numeral } from "../base/numerals";
import { t } from "../base/text";
import { parseQuantity } from "../base/units";
import { parseFormula } from "../measure/numbers/formula";
import { isFormula } from "../measure/table/formulas";
import { type QuestionKind, kindOf, questionsOf } from "../model/questions";
import type { Answer } from "../proto/messages_pb";
import type { Phrase } from "../proto/phrase_pb";
import {
  type Display,
  DisplaySchema,
  type Plan,
  PlanSchema,
  type Question,
  QuestionSchema,
  type Slider,
  type Step,
  StepSchema,
  Step_Setting,
} from "../proto/plan_pb";
import { type Scene, SceneSchema } from "../proto/scene_pb";
import { unfilledColumns } from "./column_sources";
import { type PictureDraft, inMarkup, pictureDraft, settleMarkup } from "./writing/plan_texts";

const PLAN_VERSION = 1;

/** It holds the fields of every kind, so that trying another kind loses nothing. */
export interface QuestionDraft {
  readonly id: number;
  readonly kind: "none" | QuestionKind;
  readonly text: string;
  readonly unit: string;
  readonly choices: readonly string[];
  /** Otherwise it is a vote. */
  readonly marked: boolean;
  readonly number: string;
  readonly tolerance: string;
  readonly choice: number;
  /** Of a written question, the model answer. */
  readonly explanation: string;
  /** Empty for the usual. */
  readonly points?: string;
  /** The unknown that the number follows, if any, and to what power. */
  readonly unknown?: string;
  readonly power?: number;
}

export interface ColumnDraft {
  readonly id: number;
  readonly label: string;
  readonly unit: string;
  readonly source: string;
}

export interface SliderDraft extends Readonly<Pick<Slider, "label" | "unit" | "least" | "most" | "step">> {
  readonly sets: { readonly value: string; readonly times: number; readonly plus: number }[];
}

export interface DisplayDraft extends Readonly<Pick<Display, "stacked" | "select" | "follow">> {
  readonly graph: readonly string[];
  readonly show: readonly string[];
  /** Each corner's time and value, as in "0 0.5; 2 1.5". */
  readonly match: string;
  readonly vary?: SliderDraft[];
  readonly readings?: string[];
  readonly suggest?: { readonly from: number; readonly to: number };
}

export interface StepDraft extends Readonly<
  Pick<Step, "id" | "title" | "task" | "notes" | "setting" | "play">
> {
  readonly scene?: JsonValue;
  readonly hints?: readonly string[];
  readonly display?: DisplayDraft;
  readonly columns: readonly ColumnDraft[];
  readonly question: QuestionDraft;
  readonly moreQuestions?: readonly QuestionDraft[];
}

export interface PlanDraft extends Readonly<
  Pick<Plan, "title" | "topic" | "summary" | "sheet" | "selfPaced">
> {
  readonly steps: readonly StepDraft[];
  /** With some that no text shows any more, in case that is undone. */
  readonly pictures?: readonly PictureDraft[];
}

export function questionDraft(question?: Question): QuestionDraft {
  const { id = 0, text = "", unit = "", choices = [], solution, points } = question ?? {};
  const kind = question ? kindOf(question) : "none";
  const numeric = kind === "number" ? solution : undefined;
  return {
    id,
    kind,
    text,
    unit,
    choices: choices.length > 0 ? choices : ["", ""],
    marked: solution !== undefined,
    number: numeral(numeric?.number ?? ""),
    tolerance: numeral(numeric?.tolerance ?? ""),
    choice: solution?.choice ?? 0,
    explanation: solution?.explanation ?? "",
    points: String(points ?? ""),
    ...(solution?.unknown && { unknown: solution.unknown, power: solution.power }),
  };
}

export function displayDraft(
  { graph, stacked, match, show, select, follow, vary, readings, suggest }: Display = create(DisplaySchema),
): DisplayDraft {
  return {
    ...{ graph, stacked, show, select, follow, readings },
    match: match.map(({ x, y }) => `${numeral(x)} ${numeral(y)}`).join("; "),
    vary: vary.map(({ label, unit, least, most, step, sets }) => ({
      ...{ label, unit, least, most, step },
      sets: sets.map(({ value, times = 1, plus }) => ({ value, times, plus })),
    })),
    suggest: suggest && { from: suggest.from, to: suggest.to },
  };
}

export function stepDraft(step: Step = create(StepSchema, { setting: Step_Setting.GROUPS })): StepDraft {
  const { id, title, task, notes, hints, setting, play, scene, display, columns } = step;
  const [question, ...more] = questionsOf(step);
  return {
    ...{ id, title, task, notes, hints, setting, play },
    scene: scene && toJson(SceneSchema, scene),
    display: display && displayDraft(display),
    columns: columns.map(({ id, label, unit, source }) => ({ id, label, unit, source })),
    question: questionDraft(question),
    moreQuestions: more.map(questionDraft),
  };
}

/** Another step, which shares neither benches nor answers with the first. */
export const copyOf = (step: StepDraft): StepDraft => ({
  ...step,
  id: 0,
  columns: step.columns.map((column) => ({ ...column, id: 0 })),
  question: { ...step.question, id: 0 },
  moreQuestions: step.moreQuestions?.map((question) => ({ ...question, id: 0 })),
});

export function planDraft(plan: Plan = create(PlanSchema)): PlanDraft {
  const { title, topic, summary, sheet, selfPaced, steps, pictures } = inMarkup(plan);
  return {
    title,
    topic,
    summary,
    sheet,
    selfPaced,
    steps: steps.length > 0 ? steps.map(stepDraft) : [stepDraft()],
    pictures: pictures.map(pictureDraft),
  };
}

/** Why a plan cannot be made or saved, in words for the teacher. */
export class Mistake extends Error {
  /** `step` is the one to mend, counted from 1. */
  constructor(
    message: string,
    readonly step?: number,
  ) {
    super(message);
  }
}

function stepIn(phrase?: Phrase): number | undefined {
  for (const { name, value } of phrase?.values ?? []) {
    if (name === "step" && value.case === "number") return value.value;
    const step = value.case === "phrase" && stepIn(value.value);
    if (step) return step;
  }
  return undefined;
}

/** Throws the server's refusal as a Mistake. */
export function accepted(answer: Answer): Answer {
  if (answer.refusal) throw new Mistake(answer.refusal, stepIn(answer.phrase));
  return answer;
}

const inStep = (step: number, cause: string): Mistake =>
  new Mistake(t("plans.mistake.inStep", { step, cause }), step);

function numberIn(
  text: string,
  unit: string,
  key: "plans.mistake.rightAnswer" | "plans.mistake.tolerance" | "plans.mistake.points",
): number {
  const parsed = parseQuantity(text, unit);
  if ("problem" in parsed) throw new Mistake(t(key, { cause: parsed.problem }));
  return parsed.value;
}

export function questionOf(draft: QuestionDraft): Question | undefined {
  const { id, kind, text, marked, choice, explanation } = draft;
  if (kind === "none") return undefined;
  const points = draft.points?.trim() ? numberIn(draft.points, "", "plans.mistake.points") : undefined;
  const asked = { id, text, points };
  if (kind === "written") {
    const solution = explanation.trim() ? { explanation } : undefined;
    return create(QuestionSchema, { ...asked, written: true, solution });
  }
  if (kind === "choice") {
    return create(QuestionSchema, {
      ...asked,
      choices: [...draft.choices],
      solution: marked ? { choice, explanation } : undefined,
    });
  }
  const unit = draft.unit.trim();
  if (!marked) return create(QuestionSchema, { ...asked, unit });
  const number = numberIn(draft.number, unit, "plans.mistake.rightAnswer");
  const [, percent] = /^(.*)%\s*$/.exec(unit === "%" ? "" : draft.tolerance) ?? [];
  const typed = numberIn(percent ?? (draft.tolerance.trim() || "0"), unit, "plans.mistake.tolerance");
  const tolerance = percent === undefined ? typed : Number(Math.abs((number * typed) / 100).toPrecision(12));
  const follows = draft.unknown ? { unknown: draft.unknown, power: draft.power } : {};
  return create(QuestionSchema, { ...asked, unit, solution: { number, tolerance, explanation, ...follows } });
}

/** Among several, a Mistake names the question. */
function stepsQuestions(drafts: readonly QuestionDraft[]): Pick<Step, "question" | "moreQuestions"> {
  const [question, ...moreQuestions] = drafts.flatMap((draft, index) => {
    try {
      return questionOf(draft) ?? [];
    } catch (error) {
      if (drafts.length === 1 || !(error instanceof Mistake)) throw error;
      throw new Mistake(t("plans.mistake.inQuestion", { number: index + 1, cause: error.message }));
    }
  });
  return { question, moreQuestions };
}

function cornersIn(text: string): { x: number; y: number }[] {
  const corners = text.split(/[;；]/).map((corner) => corner.trim());
  return corners.filter(Boolean).map((corner) => {
    const [x, y, extra] = corner.split(/,?\s+/).map((number) => parseQuantity(number, ""));
    if (x && y && !extra && "value" in x && "value" in y) return { x: x.value, y: y.value };
    throw new Mistake(t("plans.mistake.corner", { corner }));
  });
}

/** Letters are left alone, since only a bench's table gives them a meaning. */
function checkFormula({ label, source }: ColumnDraft, steps: readonly StepDraft[]): void {
  const parsed = parseFormula(source);
  if ("problem" in parsed) throw new Mistake(t("plans.mistake.formula", { label, cause: parsed.problem }));
  const known = steps.flatMap(({ columns }) => columns.map((column) => `[${column.label.trim()}]`));
  const unknown = parsed.names.find((name) => name.startsWith("[") && !known.includes(name));
  if (unknown) throw new Mistake(t("plans.mistake.unknownColumn", { label, column: unknown }));
}

/** Throws a Mistake that names the step, as the server's refusals do. `bench` is a running lesson's scene. */
export function planOf({ steps, pictures = [], ...heading }: PlanDraft, bench?: Scene): Plan {
  const plan = create(PlanSchema, {
    ...heading,
    version: PLAN_VERSION,
    steps: steps.map(({ scene, hints, display, columns, question, moreQuestions = [], ...rest }, index) => {
      try {
        for (const column of columns.filter(isFormula)) checkFormula(column, steps);
        return {
          ...rest,
          hints: hints?.filter((hint) => hint.trim()),
          scene: scene ? fromJson(SceneSchema, scene) : undefined,
          display: display && {
            ...display,
            graph: [...display.graph],
            show: [...display.show],
            match: cornersIn(display.match),
            vary: display.vary?.map((slider) => ({
              ...slider,
              sets: slider.sets.map((each) => ({
                ...each,
                times: each.times === 1 ? undefined : each.times,
              })),
            })),
          },
          columns: columns.map((column) => ({
            ...column,
            label: column.label.trim(),
            unit: column.unit.trim(),
          })),
          ...stepsQuestions([question, ...moreQuestions]),
        };
      } catch (error) {
        throw error instanceof Mistake ? inStep(index + 1, error.message) : error;
      }
    }),
  });
  for (const index of plan.steps.keys()) {
    const [unfilled] = unfilledColumns(plan.steps, index, bench);
    if (unfilled) throw inStep(index + 1, unfilled);
  }
  settleMarkup(plan, pictures);
  return plan;
}

/** Gives what `send` gives, or the text of a Mistake that it threw. */
export async function refusalOf(send: () => Promise<string> | string): Promise<string> {
  try {
    return await send();
  } catch (error) {
    if (error instanceof Mistake) return error.message;
    throw error;
  }
}
