import { type JsonValue, fromJson, toJson } from "@bufbuild/protobuf";
import { Camera, Plus, Table2, Undo2, X } from "lucide";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { isFormula } from "../measure/table/formulas";
import type { Lesson } from "../model/lesson";
import type { ReadyScene } from "../proto/messages_pb";
import { Step_Setting } from "../proto/plan_pb";
import { SceneSchema } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import { Choice, Section, Toggle } from "../widgets/fields";
import { FileButton } from "../widgets/files";
import { type ColumnDraft, type StepDraft, refusalOf } from "./draft";
import { Line, Paragraphs, Problem } from "./inputs";
import { QuestionForm } from "./question_form";
import { readScene } from "./scene_file";
import { SETTINGS, sceneInWords, secretsInWords } from "./words";

const IN_ORDER = [Step_Setting.DEMONSTRATION, Step_Setting.TOGETHER, Step_Setting.GROUPS];

/** Where a step can take a scene from. */
export interface Supplies {
  readonly scenes: readonly ReadyScene[];
  /** The running lesson, if the editor is in one. */
  readonly lesson?: Lesson;
}

interface StepProps extends Supplies {
  step: StepDraft;
  change: (changes: Partial<StepDraft>) => void;
}

function SceneChoice({ step, change, scenes, lesson }: StepProps): VNode {
  const [problem, setProblem] = useState("");
  const [replaced, setReplaced] = useState<JsonValue>();
  const current = useMemo(() => (step.scene ? fromJson(SceneSchema, step.scene) : undefined), [step.scene]);
  const words = current && sceneInWords(current);
  const use = (scene?: JsonValue): void => {
    setReplaced(step.scene);
    setProblem("");
    change({ scene });
  };
  const load = (bytes: Uint8Array): Promise<string> =>
    refusalOf(() => {
      use(readScene(bytes));
      return "";
    });
  const choose = (chosen: string): void => {
    const scene = scenes.find(({ name }) => name === chosen)?.snapshot?.scene;
    use(scene && toJson(SceneSchema, scene));
  };
  const takeBench = async (running: Lesson): Promise<void> => {
    const { refusal, file } = await running.ask({ case: "exportScene", value: {} });
    setProblem(refusal || (await load(file)));
  };
  return (
    <Section title="Scene">
      <Choice
        label="The step starts with"
        value={words ? " " : ""}
        options={[
          ...(words ? [[" ", words] as const] : []),
          ["", "The benches as they are"],
          ...scenes.map(({ name, snapshot }) => [name, snapshot?.scene?.title || name] as const),
        ]}
        choose={choose}
      />
      {current?.rules?.hidden.length ? <p class="quiet">{secretsInWords(current)}</p> : null}
      <div class="row">
        {lesson && (
          <Button icon={Camera} label="The bench as it is set up now" onClick={() => takeBench(lesson)} />
        )}
        <FileButton label="A scene file" load={load} refuse={setProblem} />
        {replaced && <Button icon={Undo2} label="The scene before" onClick={() => use(replaced)} />}
      </div>
      <Problem text={problem} />
      {words && <Toggle label="It starts playing" on={step.play} turn={(play) => change({ play })} />}
    </Section>
  );
}

function Columns({ step: { columns }, change, lesson }: StepProps): VNode {
  const onBench =
    lesson?.table.value?.columns.map(({ planned, label, unit, source }) => ({
      id: planned,
      label,
      unit,
      source,
    })) ?? [];
  const missing = onBench.filter((column) => !columns.some(({ label }) => label === column.label));
  const set = (index: number, changes: Partial<ColumnDraft>): void =>
    change({ columns: columns.map((column, each) => (each === index ? { ...column, ...changes } : column)) });
  return (
    <Section title="Columns that it adds to the table">
      {columns.map((column, index) => (
        <div key={index} class="cells" role="group" aria-label={`Column ${index + 1}`}>
          <Line label="Name" value={column.label} type={(label) => set(index, { label })} />
          <Line label="Unit" value={column.unit} type={(unit) => set(index, { unit })} />
          <Line
            label={isFormula(column) ? "Formula" : "Filled from"}
            placeholder="by hand, or =2*[a column’s name]"
            value={column.source}
            type={(source) => set(index, { source })}
          />
          <Button
            look="icon"
            icon={X}
            label={`Remove column ${index + 1}`}
            onClick={() => change({ columns: columns.filter((each) => each !== column) })}
          />
        </div>
      ))}
      <div class="row">
        <Button
          icon={Plus}
          label="Add a column"
          onClick={() => change({ columns: [...columns, { id: 0, label: "", unit: "", source: "" }] })}
        />
        {missing.length > 0 && (
          <Button
            icon={Table2}
            label="Those of this bench’s table"
            onClick={() => change({ columns: [...columns, ...missing] })}
          />
        )}
      </div>
    </Section>
  );
}

export function StepForm(props: StepProps): VNode {
  const { step, change } = props;
  return (
    <>
      <Line label="Step’s title" value={step.title} type={(title) => change({ title })} />
      <Paragraphs label="Task, for the students" value={step.task} type={(task) => change({ task })} />
      <Paragraphs label="Notes, for you alone" value={step.notes} type={(notes) => change({ notes })} />
      <Choice
        label="Setting"
        value={String(step.setting)}
        options={IN_ORDER.map((setting) => [String(setting), SETTINGS[setting]])}
        choose={(chosen) => change({ setting: IN_ORDER.find((setting) => String(setting) === chosen) })}
      />
      <SceneChoice {...props} />
      <Section title="Question">
        <QuestionForm
          optional
          question={step.question}
          change={(changes) => change({ question: { ...step.question, ...changes } })}
        />
      </Section>
      <Columns {...props} />
    </>
  );
}
