import type { DescField } from "@bufbuild/protobuf";
import { Download } from "lucide";
import type { VNode } from "preact";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import { GRAVITY, HAND_FORCE } from "../../equipment/rule_names";
import type { Lesson } from "../../model/lesson";
import { factsOf, settingsOf, unitOf } from "../../model/schema";
import { Rules_Tool, SceneSchema, Scene_View } from "../../proto/scene_pb";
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
import { AnyContact } from "./inspector/contact";
import "./bench_panel.css";

const QUALITIES = [
  ["5", "board.bench.quick"],
  ["10", "board.bench.normal"],
  ["20", "board.bench.fine"],
] as const;

const VIEWS = [
  [Scene_View.SIDE, "board.bench.fromTheSide"],
  [Scene_View.ABOVE, "board.bench.fromAbove"],
] as const;

/** The caps of some keys, and what they do. */
const keyList = (): [string[], string][] => [
  [["B"], t("board.keys.bench")],
  [[t("board.cap.arrows")], t("board.keys.move")],
  [["N"], t("board.keys.next")],
  [["J"], t("board.keys.jump")],
  [[t("board.cap.space")], t("board.keys.hold")],
  [[t("board.cap.enter")], t("board.keys.values")],
  [["H", "M", "R", "W", "I", "K"], t("board.keys.tools")],
  [["A"], t("board.keys.tray")],
  [["/"], t("board.keys.search")],
  [["Q", "E"], t("board.keys.turn")],
  [["D", "U", t("board.cap.delete")], t("board.keys.edit")],
  [["S"], t("board.keys.several")],
  [[t("board.cap.control"), "A", "C", "X", "V"], t("board.keys.clipboard")],
  [[t("board.cap.control"), "Z"], t("board.keys.undo")],
  [["+", "−", "F"], t("board.keys.zoom")],
  [["P", "."], t("board.keys.play")],
];

async function exportScene(lesson: Lesson, asItIsNow: boolean): Promise<void> {
  const answer = await lesson.command({ case: "exportScene", value: { asItIsNow } });
  if (answer)
    download(lesson.live.scene.peek()?.title ?? "", "json", answer.file.slice(), "application/json");
}

export function BenchPanel({ bench }: { bench: BenchSession }): VNode {
  const { lesson } = bench;
  const { title, gravity, handForce, shapePasses, view } = settingsOf(lesson.live.scene.value);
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
  const turnView = (chosen: string): unknown => {
    const value = { view: VIEWS.find(([each]) => String(each) === chosen)?.[0] };
    return lesson.edit({ case: "settings", value });
  };
  const importScene = async (value: Uint8Array): Promise<string> => {
    const { refusal } = await lesson.ask({ case: "loadScene", value: { from: { case: "file", value } } });
    return refusal;
  };
  return (
    <>
      <Slips lesson={lesson} />
      <TextField
        long
        label={t("board.bench.title")}
        readOnly={!types}
        value={inOwnLanguage(title)}
        commit={(typed) => lesson.tryEdit({ case: "settings", value: { title: typed } })}
      />
      <Choice
        label={t("board.bench.view")}
        value={String(view)}
        options={VIEWS.map(([each, name]) => [String(each), t(name)])}
        // It turns gravity, so it is locked with that.
        readOnly={!may(lesson, Rules_Tool.VALUES, GRAVITY)}
        choose={turnView}
      />
      <NumberField
        {...setting(SceneSchema.field.gravity, GRAVITY, t("model.field.gravity"))}
        value={gravity}
        commit={(typed) => lesson.tryEdit({ case: "settings", value: { gravity: typed } })}
      />
      <NumberField
        {...setting(SceneSchema.field.handForce, HAND_FORCE, t("model.field.handForce"))}
        value={handForce}
        commit={(typed) => lesson.tryEdit({ case: "settings", value: { handForce: typed } })}
      />
      {types && (
        <Choice
          label={t("board.bench.slack")}
          value={String(shapePasses)}
          options={QUALITIES.map(([passes, name]) => [passes, t(name)])}
          choose={(passes) => lesson.edit({ case: "settings", value: { shapePasses: Number(passes) } })}
        />
      )}
      <SceneRules lesson={lesson} />
      <AnyContact lesson={lesson} />
      <Section title={t("board.bench.file")}>
        <div class="row fill">
          <Button
            label={t("board.bench.exportSetUp")}
            icon={Download}
            onClick={() => exportScene(lesson, false)}
          />
          <Button
            label={t("board.bench.exportNow")}
            icon={Download}
            onClick={() => exportScene(lesson, true)}
          />
          {lesson.isTeacher.value && (
            <FileButton
              label={t("board.bench.importScene")}
              refuse={(text) => lesson.notices.tell(text, "refusal")}
              load={importScene}
            />
          )}
        </div>
      </Section>
      {bench.all("benchSections").map((More, index) => (
        <More key={index} />
      ))}
      <Section title={t("board.bench.keys")}>
        <dl class="keys">
          {keyList().map(([keys, meaning]) => (
            <div key={meaning}>
              <dt>
                {keys.map((key) => (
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
