import { signal } from "@preact/signals";
import { Notices } from "../model/notices";
import { type Action, Link } from "../net/link";
import { Editing } from "../plans/editing";
import type { Answer, Desk } from "../proto/messages_pb";
import type { KeepPlan } from "../proto/plan_pb";
import { goTo } from "../screens/route";

type Source = Extract<Action, { case: "openLesson" }>["value"]["from"];

/** A teacher's connection while they are in no lesson, and what they have open there. */
export class TeachersDesk {
  readonly contents = signal<Desk | undefined>(undefined);
  /** Keeps a double click from opening two lessons. */
  readonly opening = signal(false);
  /** The name of the plan whose sheet is open. */
  readonly reading = signal<string | undefined>(undefined);
  readonly editing = new Editing("desk");
  readonly notices = new Notices();
  readonly link: Link;

  constructor(teacherKey: string) {
    this.link = new Link("desk", { teacherKey }, (message) => {
      if (message.case === "desk") this.contents.value = message.value;
      if (message.case === "notice") this.notices.tell(message.value.text);
    });
  }

  /** Gives the refusal, if any. */
  async open(from: Source): Promise<string> {
    if (this.opening.peek()) return "";
    this.opening.value = true;
    const { code, refusal } = await this.link.command({ case: "openLesson", value: { from } });
    this.opening.value = false;
    if (!refusal) goTo(code);
    return refusal;
  }

  async start(from: Source): Promise<void> {
    const refusal = await this.open(from);
    if (refusal) this.notices.tell(refusal, "refusal");
  }

  readPlan(name: string): Promise<Answer> {
    return this.link.command({ case: "readPlan", value: { name } });
  }

  /** Without a name, as a new one. Its sheet is shown next. Gives the refusal, if any. */
  async keepPlan(name: string, from: KeepPlan["from"]): Promise<string> {
    const { refusal, planName } = await this.link.command({ case: "keepPlan", value: { name, from } });
    if (refusal) return refusal;
    this.editing.update({ name: planName });
    this.reading.value = planName;
    return "";
  }

  async deletePlan(name: string): Promise<string> {
    const { refusal } = await this.link.command({ case: "deletePlan", value: { name } });
    if (!refusal) this.reading.value = undefined;
    return refusal;
  }
}
