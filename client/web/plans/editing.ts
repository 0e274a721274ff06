import { signal } from "@preact/signals";
import { Draft } from "../base/drafts";
import type { Plan } from "../proto/plan_pb";
import { type PlanDraft, type StepDraft, planDraft } from "./plan_draft";

export interface Work {
  readonly plan: PlanDraft;
  /** The teacher's own plan that saving replaces; empty if there is none yet. */
  readonly name: string;
  /** Of that plan or the lesson's, as it was read. */
  readonly revision: string;
  /** The step that is shown. Without one, the lesson's own texts are. */
  readonly at?: number;
  readonly unsaved: boolean;
  /** The steps that were removed, the last one last. */
  readonly removed: readonly { readonly index: number; readonly step: StepDraft }[];
}

export function inserted<Item>(items: readonly Item[], index: number, item: Item): Item[] {
  return [...items.slice(0, index), item, ...items.slice(index)];
}

/** The plan that is open in an editor, if any. Until it is saved or discarded it outlasts a reload. */
export class Editing {
  readonly work: Draft<Work>;
  /** Scenes on their way from the server, and pictures being redrawn. Each goes to a step by its place, so until then none moves. */
  readonly awaited = signal(0);

  constructor(draftsName: () => string | undefined) {
    this.work = new Draft(draftsName);
  }

  open(
    plan?: Plan,
    { name = "", revision = "", at }: Partial<Pick<Work, "name" | "revision" | "at">> = {},
  ): void {
    this.set({ plan: planDraft(plan), name, revision, at, unsaved: false, removed: [] });
  }

  close(): void {
    this.set(undefined);
  }

  update(changes: Partial<Work>): void {
    const work = this.work.value;
    if (work) this.set({ ...work, ...changes });
  }

  change(changes: Partial<PlanDraft>, others?: Partial<Work>): void {
    const plan = this.work.value?.plan;
    if (plan) this.update({ plan: { ...plan, ...changes }, unsaved: true, ...others });
  }

  changeStep(index: number, changes: Partial<StepDraft>): void {
    this.change({ steps: this.steps.map((step, each) => (each === index ? { ...step, ...changes } : step)) });
  }

  async awaitScene<Result>(fetching: () => Promise<Result>): Promise<Result> {
    this.awaited.value++;
    try {
      return await fetching();
    } finally {
      this.awaited.value--;
    }
  }

  addStep(index: number, step: StepDraft): void {
    this.change({ steps: inserted(this.steps, index, step) }, { at: Math.min(index, this.steps.length) });
  }

  moveStep(from: number, to: number): void {
    const step = this.steps[from];
    if (step) this.change({ steps: inserted(this.without(from), to, step) }, { at: to });
  }

  removeStep(index: number): void {
    const [step, steps] = [this.steps[index], this.without(index)];
    const removed = this.work.value?.removed ?? [];
    if (step)
      this.change(
        { steps },
        { at: Math.min(index, steps.length - 1), removed: [...removed, { index, step }] },
      );
  }

  putStepBack(): void {
    const removed = [...(this.work.value?.removed ?? [])];
    const last = removed.pop();
    this.update({ removed });
    if (last) this.addStep(last.index, last.step);
  }

  private get steps(): readonly StepDraft[] {
    return this.work.value?.plan.steps ?? [];
  }

  private without(index: number): StepDraft[] {
    return this.steps.filter((_, each) => each !== index);
  }

  private set(work: Work | undefined): void {
    this.work.set(work, work?.unsaved === true);
  }
}
