import type { DescField } from "@bufbuild/protobuf";
import { Download } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { GRAVITY, HAND_FORCE } from "../../equipment/rule_names";
import type { Lesson } from "../../model/lesson";
import { factsOf, settingsOf, unitOf } from "../../model/schema";
import { Rules_Tool, SceneSchema } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import { Choice } from "../../widgets/choice";
import { download } from "../../widgets/download";
import { FileButton } from "../../widgets/file_button";
import { Section } from "../../widgets/section";
import { type Guard, NumberField, TextField } from "../../widgets/text_field";
import type { BenchSession } from "../bench_session";
import { guardOf } from "../rules/access";
import { may } from "../rules/may";
import { Slips } from "../rules/slips";
import { SceneRules } from "../rules/switches";
import "./bench_panel.css";

const QUALITIES = [
  ["5", "Quick"],
  ["10", "Normal"],
  ["20", "Fine"],
] as const;

const KEYS = [
  ["B", "Go to the bench"],
  ["Arrows", "Move your hand; finely with Shift"],
  ["N", "Next part; previous with Shift"],
  ["Space", "Take hold, draw or cut; again to let go"],
  ["Enter", "The selected part’s values"],
  ["H M R K", "Hand, Move, Rope, Knife"],
  ["A", "The tray"],
  ["Q E", "Turn"],
  ["D U Del", "Duplicate, unhook, delete"],
  ["Ctrl Z", "Undo; redo with Shift"],
  ["+ − F", "Zoom in, zoom out, fit"],
  ["P .", "Play or pause, step"],
];

async function exportScene(lesson: Lesson, asItIsNow: boolean): Promise<void> {
  const answer = await lesson.command({ case: "exportScene", value: { asItIsNow } });
  if (answer)
    download(lesson.live.scene.peek()?.title ?? "", "json", answer.file.slice(), "application/json");
}

export function BenchPanel({ bench }: { bench: BenchSession }): VNode {
  const { lesson } = bench;
  const { title, gravity, handForce, shapePasses } = settingsOf(lesson.live.scene.value);
  const types = may(lesson, Rules_Tool.VALUES);
  const setting = (
    field: DescField,
    name: string,
    label: string,
  ): Guard & { label: string; unit: string } => ({
    label,
    unit: unitOf(field),
    ...guardOf(lesson, { name, label, canHide: factsOf(field).secret }),
  });
  const importScene = async (value: Uint8Array): Promise<string> => {
    const { refusal } = await lesson.ask({ case: "loadScene", value: { from: { case: "file", value } } });
    return refusal;
  };
  return (
    <>
      <Slips lesson={lesson} />
      <TextField
        long
        label="Title"
        readOnly={!types}
        value={title}
        commit={(typed) => lesson.tryEdit({ case: "settings", value: { title: typed } })}
      />
      <NumberField
        {...setting(SceneSchema.field.gravity, GRAVITY, t("board.bench.gravity"))}
        value={gravity}
        commit={(typed) => lesson.tryEdit({ case: "settings", value: { gravity: typed } })}
      />
      <NumberField
        {...setting(SceneSchema.field.handForce, HAND_FORCE, t("board.bench.handForce"))}
        value={handForce}
        commit={(typed) => lesson.tryEdit({ case: "settings", value: { handForce: typed } })}
      />
      {types && (
        <Choice
          label="Slack rope"
          value={String(shapePasses)}
          options={QUALITIES}
          choose={(passes) => lesson.edit({ case: "settings", value: { shapePasses: Number(passes) } })}
        />
      )}
      <SceneRules lesson={lesson} />
      <Section title="Scene file">
        <div class="row fill">
          <Button label="Export the set-up" icon={Download} onClick={() => exportScene(lesson, false)} />
          <Button label="Export as it is now" icon={Download} onClick={() => exportScene(lesson, true)} />
          {lesson.isTeacher.value && (
            <FileButton
              label="Import, replacing this bench"
              refuse={(text) => lesson.notices.tell(text, "refusal")}
              load={importScene}
            />
          )}
        </div>
      </Section>
      <Section title="Keys">
        <dl class="keys">
          {KEYS.map(([keys = "", meaning]) => (
            <div key={keys}>
              <dt>
                {keys.split(" ").map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </Section>
    </>
  );
}
