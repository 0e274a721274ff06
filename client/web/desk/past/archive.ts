import { signal } from "@preact/signals";
import { messageOf } from "../../base/errors";
import { ENGLISH, wording } from "../../base/language";
import { inOwnLanguage } from "../../base/library_text";
import { hasWords } from "../../base/search";
import { t } from "../../base/text";
import type { Notices } from "../../model/notices";
import type { Action, Link } from "../../net/link";
import type { LessonSummary } from "../../proto/archive_pb";
import { download } from "../../widgets/download";
import { type Ask, LESSON_EXTENSION, type Progress, exportLesson, importLesson } from "./lesson_file";

export interface Transfer {
  readonly what: string;
  readonly bytes: number;
  /** An export's size is not known until it ends. */
  readonly size?: number;
}

export const titleOf = ({ title }: LessonSummary): string => inOwnLanguage(title) || t("model.untitled");

/** A teacher's past lessons, and what can be done with them at the desk. */
export class Archive {
  readonly search = signal("");
  /** Those that match the search, once the server has been asked. */
  readonly found = signal<readonly LessonSummary[] | undefined>(undefined);
  /** The code of the lesson that has just been imported. */
  readonly imported = signal("");
  readonly transfer = signal<Transfer | undefined>(undefined);

  private readonly ask: Ask;
  private listing = false;
  private listAgain = false;
  private cancelled = false;

  constructor(
    link: Link,
    private readonly notices: Notices,
  ) {
    this.ask = (action) => link.command(action);
  }

  /** One request at a time, so that quick typing neither floods the server nor shows a stale list. */
  async list(): Promise<void> {
    this.listAgain = true;
    if (this.listing) return;
    this.listing = true;
    while (this.listAgain) {
      this.listAgain = false;
      const search = this.search.peek().trim();
      const answer = await this.ask({ case: "listLessons", value: { search } });
      if (answer.refusal) this.notices.tell(answer.refusal, "refusal");
      else this.found.value = await this.withTranslated(answer.lessons, search);
    }
    this.listing = false;
  }

  /** Gives the refusal, if any. */
  rename({ code }: LessonSummary, title: string): Promise<string> {
    return this.change({ case: "renameLesson", value: { code, title } });
  }

  async delete(lesson: LessonSummary): Promise<void> {
    const refusal = await this.change({ case: "deleteLesson", value: { code: lesson.code } });
    if (refusal) this.notices.tell(refusal, "refusal");
    else this.notices.tell(t("desk.past.deleted", { title: titleOf(lesson) }));
  }

  export(lesson: LessonSummary): Promise<void> {
    const title = titleOf(lesson);
    const failure = (cause: string): string => t("desk.past.exportFailed", { title, cause });
    return this.carry(t("desk.past.exporting", { title }), failure, undefined, async (progress) => {
      const file = await exportLesson(this.ask, lesson.code, progress);
      download(`${title} ${lesson.code}`, LESSON_EXTENSION, file, "application/octet-stream");
    });
  }

  import(file: File): Promise<void> {
    const { name } = file;
    const failure = (cause: string): string => t("desk.past.importFailed", { name, cause });
    return this.carry(t("desk.past.importing", { name }), failure, file.size, async (progress) => {
      const code = await importLesson(this.ask, file, progress);
      this.notices.tell(t("desk.past.imported", { name, code }));
      this.imported.value = code;
      this.search.value = "";
      await this.list();
    });
  }

  cancel(): void {
    this.cancelled = true;
  }

  /** The server knows a library lesson by its English title, and this teacher may know it by another. */
  private async withTranslated(found: LessonSummary[], search: string): Promise<LessonSummary[]> {
    if (search === "" || wording.peek().language === ENGLISH) return found;
    const { lessons } = await this.ask({ case: "listLessons", value: {} });
    const isNew = ({ code }: LessonSummary): boolean => found.every((other) => other.code !== code);
    return [...found, ...lessons.filter((lesson) => isNew(lesson) && hasWords([titleOf(lesson)], search))];
  }

  private async change(action: Action): Promise<string> {
    const { refusal } = await this.ask(action);
    if (!refusal) await this.list();
    return refusal;
  }

  private async carry(
    what: string,
    failure: (cause: string) => string,
    size: number | undefined,
    work: (progress: Progress) => Promise<void>,
  ): Promise<void> {
    if (this.transfer.peek()) return;
    this.cancelled = false;
    this.transfer.value = { what, bytes: 0, size };
    await work((bytes) => {
      if (this.cancelled) throw new Error("cancelled");
      this.transfer.value = { what, bytes, size };
    }).catch((error: unknown) => {
      if (!this.cancelled) this.notices.tell(failure(messageOf(error)), "refusal");
    });
    this.transfer.value = undefined;
  }
}
