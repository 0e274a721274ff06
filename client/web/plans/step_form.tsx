import { type JsonValue, fromJson, toJson } from "@bufbuild/protobuf";
import { Camera, Undo2 } from "lucide";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import type { Action } from "../net/link";
import type { Answer, ReadyScene } from "../proto/messages_pb";
import { Step_Setting } from "../proto/plan_pb";
import { SceneSchema } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import { Choice } from "../widgets/choice";
import { FileButton } from "../widgets/file_button";
import { Fold, Section } from "../widgets/section";
import { Toggle } from "../widgets/toggle";
import { ColumnsForm } from "./columns_form";
import { DisplayForm } from "./display_form";
import { HintsForm } from "./hints_form";
import { Line, Paragraphs, Problem } from "./inputs";
import type { StepDraft } from "./plan_draft";
import { QuestionsForm } from "./questions_form";
import { RulesForm } from "./rules_form";
import { SETTINGS, sceneInWords, secretsInWords } from "./words";
import { RichField } from "./writing/rich_field";

const IN_ORDER = [Step_Setting.DEMONSTRATION, Step_Setting.TOGETHER, Step_Setting.GROUPS];

/** Where a step can take a scene from. */
export interface Supplies {
  readonly scenes: readonly ReadyScene[];
  /** Only the server reads files. */
  readonly ask: (action: Action) => Promise<Answer>;
  /** The running lesson, if the editor is in one. */
  readonly lesson?: Lesson;
}

interface StepProps extends Supplies {
  step: StepDraft;
  change: (changes: Partial<StepDraft>) => void;
  awaitScene: (fetching: () => Promise<string>) => Promise<string>;
}

function SceneChoice({ step, change, awaitScene, scenes, ask, lesson }: StepProps): VNode {
  const [problem, setProblem] = useState("");
  const [replaced, setReplaced] = useState<JsonValue>();
  const current = useMemo(() => (step.scene ? fromJson(SceneSchema, step.scene) : undefined), [step.scene]);
  const words = current && sceneInWords(current);
  const use = (scene?: JsonValue): void => {
    setReplaced(step.scene);
    setProblem("");
    change({ scene });
  };
  const load = async (file: Uint8Array): Promise<string> => {
    const { refusal, scene } = await ask({ case: "readScene", value: { file } });
    if (scene) use(toJson(SceneSchema, scene));
    return refusal;
  };
  const choose = (chosen: string): void => {
    const scene = scenes.find(({ name }) => name === chosen)?.snapshot?.scene;
    use(scene && toJson(SceneSchema, scene));
  };
  const takeBench = async (running: Lesson): Promise<string> => {
    const { refusal, file } = await running.ask({ case: "exportScene", value: {} });
    return refusal || load(file);
  };
  return (
    <Section title={t("plans.scene.title")}>
      <Choice
        label={t("plans.scene.startsWith")}
        value={words ? " " : ""}
        options={[
          ...(words ? [[" ", words] as const] : []),
          ["", t("plans.scene.leftBefore")],
          ...scenes.map(
            ({ name, snapshot }) => [name, inOwnLanguage(snapshot?.scene?.title || name)] as const,
          ),
        ]}
        choose={choose}
      />
      {current && secretsInWords(current) ? <p class="quiet">{secretsInWords(current)}</p> : null}
      <div class="row">
        {lesson && (
          <Button
            icon={Camera}
            label={t("plans.scene.fromBench")}
            onClick={() => awaitScene(() => takeBench(lesson)).then(setProblem)}
          />
        )}
        <FileButton
          label={t("plans.scene.fromFile")}
          load={(file) => awaitScene(() => load(file))}
          refuse={setProblem}
        />
        {replaced && <Button icon={Undo2} label={t("plans.scene.putBack")} onClick={() => use(replaced)} />}
      </div>
      <Problem text={problem} />
      {words && <Toggle label={t("plans.scene.playing")} on={step.play} turn={(play) => change({ play })} />}
      <Fold title={t("plans.rules.title")}>
        {current ? (
          <RulesForm
            scene={current}
            change={(rules) => change({ scene: toJson(SceneSchema, { ...current, rules }) })}
          />
        ) : (
          <p class="quiet">{t("plans.rules.needScene")}</p>
        )}
      </Fold>
    </Section>
  );
}

export function StepForm(props: StepProps & { startsFrom?: JsonValue }): VNode {
  const { step, change, startsFrom, lesson } = props;
  const scene = useMemo(() => (startsFrom ? fromJson(SceneSchema, startsFrom) : undefined), [startsFrom]);
  return (
    <>
      <Line label={t("plans.step.title")} value={step.title} type={(title) => change({ title })} />
      <RichField label={t("plans.step.task")} value={step.task} type={(task) => change({ task })} />
      <Paragraphs label={t("plans.step.notes")} value={step.notes} type={(notes) => change({ notes })} />
      <Choice
        label={t("plans.step.setting")}
        value={String(step.setting)}
        options={IN_ORDER.map((setting) => [String(setting), t(SETTINGS[setting])])}
        choose={(chosen) => change({ setting: IN_ORDER.find((setting) => String(setting) === chosen) })}
      />
      <SceneChoice {...props} />
      <QuestionsForm step={step} scene={scene} change={change} />
      <HintsForm hints={step.hints ?? []} change={(hints) => change({ hints })} />
      <ColumnsForm
        columns={step.columns}
        sliders={step.display?.vary}
        scene={startsFrom}
        lesson={lesson}
        change={(columns) => change({ columns })}
      />
      <DisplayForm
        display={step.display}
        scene={startsFrom}
        lesson={lesson}
        change={(display) => change({ display })}
      />
    </>
  );
}
