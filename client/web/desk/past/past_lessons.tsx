import { Download, Film, Pencil, Play, Trash, Upload } from "lucide";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { inOwnLanguage } from "../../base/library_text";
import { formatDate, rich, t } from "../../base/text";
import type { Notices } from "../../model/notices";
import type { Link } from "../../net/link";
import type { LessonSummary } from "../../proto/archive_pb";
import type { Desk } from "../../proto/messages_pb";
import { Button } from "../../widgets/button";
import { Archive, type Transfer, titleOf } from "./archive";
import { goToLesson } from "./opening";
import { Quota, formatBytes } from "./quota";
import "./past_lessons.css";

/** Few at first, so that the way to start a lesson stays in sight. */
const FIRST_SHOWN = 3;
const MORE_SHOWN = 20;

interface RowProps {
  archive: Archive;
  lesson: LessonSummary;
}

function RenameForm({ archive, lesson, done }: RowProps & { done: () => void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  const rename = async (event: Event): Promise<void> => {
    event.preventDefault();
    const refusal = await archive.rename(lesson, input.current?.value.trim() ?? "");
    if (refusal) setProblem(refusal);
    else done();
  };
  return (
    <form class="row" onSubmit={(event) => void rename(event)}>
      <input
        ref={input}
        aria-label={t("desk.past.newTitle")}
        autocomplete="off"
        required
        defaultValue={inOwnLanguage(lesson.title)}
      />
      <Button look="primary" label={t("desk.past.rename")} />
      <Button label={t("desk.past.cancel")} onClick={done} />
      <p class="problem" role="alert">
        {problem}
      </p>
    </form>
  );
}

function DeleteQuestion({ archive, lesson, done }: RowProps & { done: () => void }): VNode {
  const row = useRef<HTMLDivElement>(null);
  // "Keep it" takes the focus, so a second press of Enter deletes nothing.
  useEffect(() => row.current?.querySelector<HTMLElement>(".button:last-child")?.focus(), []);
  return (
    <div
      ref={row}
      class="row deleting"
      role="alertdialog"
      aria-label={t("desk.past.deleteQuestion", { title: titleOf(lesson) })}
    >
      <p>{rich("desk.past.deleteWarning", { title: titleOf(lesson) })}</p>
      <Button
        icon={Trash}
        label={t("desk.past.deleteForGood")}
        onClick={() => archive.delete(lesson).then(done)}
      />
      <Button label={t("desk.past.keep")} onClick={done} />
    </div>
  );
}

function LessonRow({ archive, lesson }: RowProps): VNode {
  const item = useRef<HTMLLIElement>(null);
  const [Form, setForm] = useState<typeof RenameForm>();
  const { code, ended, live } = lesson;
  const imported = archive.imported.value === code;
  const opened = new Date(Number(lesson.openedUnixSeconds) * 1000);
  const done = (): void => {
    setForm(undefined);
    requestAnimationFrame(() => item.current?.querySelector("button")?.focus());
  };
  if (Form) {
    return (
      <li ref={item} onKeyDown={({ key }) => key === "Escape" && done()}>
        <Form archive={archive} lesson={lesson} done={done} />
      </li>
    );
  }
  return (
    <li ref={item} class={live || imported ? "fresh" : undefined} aria-label={titleOf(lesson)}>
      <button type="button" class="open" title={t("desk.past.openTip")} onClick={() => goToLesson(code)}>
        <span class="code">{code}</span>
        <bdi class="title">{titleOf(lesson)}</bdi>
        {imported && <strong>{t("desk.past.justImported")}</strong>}
        <time class="quiet" dateTime={opened.toISOString()}>
          {ended && `${t("desk.past.ended")} · `}
          {formatDate(opened)}
        </time>
        <span class="quiet size">{formatBytes(Number(lesson.bytes))}</span>
      </button>
      <div class="actions">
        <Button
          look="tab"
          icon={Play}
          label={live ? t("desk.live.goBack") : t("desk.past.resume")}
          tip={t("desk.past.resumeTip")}
          onClick={() => goToLesson(code, "reopen")}
        />
        <Button
          look="tab"
          icon={Film}
          label={t("desk.past.replay")}
          onClick={() => goToLesson(code, "replay")}
        />
        <Button
          look="tab"
          icon={Pencil}
          label={t("desk.past.rename")}
          onClick={() => setForm(() => RenameForm)}
        />
        <Button
          look="tab"
          icon={Download}
          label={t("desk.past.export")}
          tip={t("desk.past.exportTip")}
          disabled={archive.transfer.value !== undefined}
          onClick={() => archive.export(lesson)}
        />
        <Button
          look="tab"
          icon={Trash}
          label={t("desk.past.delete")}
          onClick={() => setForm(() => DeleteQuestion)}
        />
      </div>
    </li>
  );
}

function TransferBar({ transfer, cancel }: { transfer: Transfer; cancel: () => void }): VNode {
  const { what, bytes, size } = transfer;
  return (
    <div class="row transfer">
      <span role="status">{what}…</span>
      {size ? <progress aria-label={what} max={size} value={bytes} /> : <progress aria-label={what} />}
      <span class="quiet">{formatBytes(bytes)}</span>
      <Button label={t("desk.past.cancel")} onClick={cancel} />
    </div>
  );
}

function ImportButton({ archive }: { archive: Archive }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const busy = archive.transfer.value !== undefined;
  return (
    <>
      <Button
        label={t("desk.past.import")}
        icon={Upload}
        disabled={busy}
        onClick={() => input.current?.click()}
      />
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) void archive.import(file);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

interface PastLessonsProps {
  /** The desk's. */
  link: Link;
  notices: Notices;
  contents?: Desk;
}

export function PastLessons({ link, notices, contents }: PastLessonsProps): VNode {
  const lessons = contents?.lessons ?? [];
  const archive = useMemo(() => new Archive(link, notices), [link, notices]);
  const [most, setMost] = useState(FIRST_SHOWN);
  useEffect(() => () => archive.cancel(), [archive]);
  useEffect(() => {
    if (archive.found.peek()) void archive.list();
  }, [archive, contents]);
  // The lesson may have been ended, or its class have come, in another tab.
  useEffect(() => {
    const refresh = (): void => void archive.list();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [archive]);

  const [search, transfer] = [archive.search.value, archive.transfer.value];
  const found = archive.found.value ?? lessons;
  const live = found.filter((lesson) => lesson.live);
  const listed = found.filter((lesson) => !lesson.live);
  const any = lessons.length + found.length > 0 || search !== "";
  const rows = (shown: readonly LessonSummary[]): VNode => (
    <ul class="lessons">
      {shown.map((lesson) => (
        <LessonRow key={lesson.code} archive={archive} lesson={lesson} />
      ))}
    </ul>
  );
  return (
    <>
      {live.length > 0 && (
        <section class="past" aria-label={t("desk.live.title")}>
          <h2>{t("desk.live.title")}</h2>
          {rows(live)}
        </section>
      )}
      <section class="past" aria-label={t("desk.past.title")}>
        <div class="heading">
          {any ? <h2>{t("desk.past.title")}</h2> : <p class="quiet">{t("desk.past.none")}</p>}
          <div class="row">
            {any && (
              <input
                type="search"
                aria-label={t("desk.past.search")}
                placeholder={t("desk.past.searchPrompt")}
                value={search}
                onInput={({ currentTarget }) => {
                  archive.search.value = currentTarget.value;
                  void archive.list();
                }}
              />
            )}
            <ImportButton archive={archive} />
          </div>
        </div>
        {contents && any && <Quota desk={contents} />}
        {transfer && <TransferBar transfer={transfer} cancel={() => archive.cancel()} />}
        <p class="quiet" role="status">
          {search !== "" && found.length === 0 && t("desk.past.noMatch")}
        </p>
        {rows(listed.slice(0, most))}
        {listed.length > most && (
          <Button
            label={t("desk.past.showMore", { count: listed.length - most })}
            onClick={() => setMost(most + MORE_SHOWN)}
          />
        )}
      </section>
    </>
  );
}
