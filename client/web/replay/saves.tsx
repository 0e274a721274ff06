import { Bookmark, GitBranch, Pencil } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatDate, rich, t } from "../base/text";
import type { Lesson } from "../model/lesson";
import type { Mark } from "../proto/archive_pb";
import { Button } from "../widgets/button";
import { ConfirmButton } from "../widgets/confirm_button";
import { Section } from "../widgets/section";
import { TextField } from "../widgets/text_field";
import { MarkList, type MarksProps } from "./mark_list";
import { REMOVED, deleteSavesOf, saversOf } from "./savers";
import "./saves.css";

interface SavesProps extends MarksProps {
  /** All whose recordings this seat may read. */
  readonly benches: readonly number[];
  /** Has the marks read again. */
  readonly changed: () => void;
}

function SaveForm({ lesson, saved }: { lesson: Lesson; saved: () => void }): VNode {
  const [name, setName] = useState("");
  const [busy, setBusy] = useState(false);
  const save = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    const chosen =
      name.trim() || t("replay.saves.defaultName", { time: formatDate(new Date(), { timeStyle: "short" }) });
    const answer = await lesson.command({ case: "saveAs", value: { name: chosen } });
    setBusy(false);
    if (!answer) return;
    lesson.notices.tell(t("replay.saves.saved", { name: chosen }));
    setName("");
    saved();
  };
  return (
    <form class="save-form" onSubmit={(event) => void save(event)}>
      <input
        aria-label={t("replay.saves.name")}
        placeholder={t("replay.saves.namePrompt")}
        autocomplete="off"
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <Button look="primary" icon={Bookmark} label={t("replay.saves.save")} />
    </form>
  );
}

function SaveActions({ viewer, bench, changed, mark }: SavesProps & { mark: Mark }): VNode | null {
  const { lesson, carrying } = viewer;
  const { name, save, seat } = mark;
  const [editing, setEditing] = useState(false);
  if (!lesson.isTeacher.value && seat !== lesson.welcome.value?.seat) return null;
  const rename = async (typed: string): Promise<string | undefined> => {
    const { refusal } = await lesson.ask({ case: "renameSave", value: { bench, save, name: typed } });
    changed();
    return refusal || undefined;
  };
  const remove = async (): Promise<void> => {
    if (await lesson.command({ case: "deleteSaves", value: { bench, saves: [save] } }))
      lesson.notices.tell(t("replay.saves.deleted", { name }));
    changed();
  };
  return (
    <>
      {lesson.isTeacher.value && (
        <Button
          look="icon"
          icon={GitBranch}
          label={t("replay.saves.carryOn", { name })}
          onClick={() => carrying.start({ bench, from: { case: "save", value: save } })}
        />
      )}
      <Button
        look="icon"
        icon={Pencil}
        label={t("replay.saves.edit", { name })}
        pressed={editing}
        onClick={() => setEditing(!editing)}
      />
      {editing && (
        <div class="settings">
          <TextField long label={t("replay.saves.newName")} value={name} commit={rename} />
          <ConfirmButton
            label={t("replay.saves.delete")}
            question={t("replay.saves.deleteQuestion")}
            act={remove}
          />
        </div>
      )}
    </>
  );
}

function Savers({ viewer: { lesson }, marks, benches, changed }: SavesProps): VNode {
  const nameOf = (saver: number): string =>
    saver === REMOVED ? t("replay.saves.removedStudents") : lesson.nicknameOf(saver);
  const clear = async (saver: number): Promise<void> => {
    const deleted = await deleteSavesOf(lesson, saver, benches);
    if (deleted > 0) lesson.notices.tell(t("replay.saves.deletedMany", { count: deleted }));
    changed();
  };
  return (
    <ul class="savers" aria-label={t("replay.saves.ofStudents")}>
      {saversOf(lesson, marks).map(([saver, count]) => (
        <li key={saver} class="row">
          <span>{rich("replay.saves.ofStudent", { name: nameOf(saver), count })}</span>
          <ConfirmButton
            label={t("replay.saves.deleteAll")}
            question={t("replay.saves.deleteAllQuestion")}
            act={() => clear(saver)}
          />
        </li>
      ))}
    </ul>
  );
}

export function Saves(props: SavesProps): VNode | null {
  const { viewer, bench, marks, changed } = props;
  const { lesson } = viewer;
  const isTeacher = lesson.isTeacher.value;
  if (!isTeacher && marks.length === 0) return null;
  return (
    <Section title={t("replay.saves.title")}>
      {!viewer.open.value && bench === lesson.bench.value && <SaveForm lesson={lesson} saved={changed} />}
      {marks.length === 0 && <p class="quiet">{t("replay.saves.none")}</p>}
      {isTeacher && <Savers {...props} />}
      <MarkList {...props} beside={(mark) => <SaveActions {...props} mark={mark} />} />
    </Section>
  );
}
