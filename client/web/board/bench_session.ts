import { batch, computed, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Box, Point } from "../base/geometry";
import { partAt } from "../equipment/stacking";
import type { BenchSource } from "../model/bench_source";
import type { Lesson } from "../model/lesson";
import type { Moment } from "../model/moment";
import type { Part } from "../model/part";
import type { BenchFeature, Builder, Draft, Gesture, PanelId, Tool, Touch } from "./bench_feature";
import { Camera } from "./view/camera";
import { sightOf, wholeSightOf } from "./view/sight";

/** One person's place at a bench: what they look at, have selected and have in hand. */
export class BenchSession {
  /** A piece's id. Of several that are selected, this one leads. */
  readonly selection = signal<string | undefined>(undefined);
  readonly selectedPiece = computed(() =>
    this.source.scene.value?.equipment.find(({ id }) => id === this.selection.value),
  );
  /** All that are selected, in the scene's order. */
  readonly selectedPieces = computed(() => {
    const ids = new Set([this.selection.value, ...this.company.value]);
    return (
      (this.selectedPiece.value && this.source.scene.value?.equipment.filter(({ id }) => ids.has(id))) ?? []
    );
  });
  /** While this is on, a tap adds a part to the selection or takes it out. */
  readonly picking = signal(false);
  /** Parts as they will be after a turn or a nudge that the server does not have yet. */
  readonly moved = signal<readonly Part[]>([]);
  readonly builder = signal<Builder | undefined>(undefined);
  readonly trayOpen = signal(false);
  /** The piece that is being dragged from the tray. */
  readonly placing = signal<Part | undefined>(undefined);
  /** The id of the piece that came from the tray last. */
  readonly justPlaced = signal<string | undefined>(undefined);
  readonly draft = signal<Draft | undefined>(undefined);
  /** The stretch or corner that was tapped last. */
  readonly chosenRow = signal<{ readonly id: string; readonly row: number } | undefined>(undefined);
  /** Those on offer. */
  readonly tools = computed(() =>
    this.all("tools").filter(({ offered }) => offered?.(this.source.rules.value) ?? true),
  );
  readonly tool = signal<Tool | undefined>(undefined);
  /** The open one. */
  readonly panel = signal<PanelId | undefined>(undefined);
  /** What is shown in the bench's place, if anything. */
  readonly cover = signal<ComponentType<{ bench: BenchSession }> | undefined>(undefined);
  /** The user's own pointer, while it is over the bench. */
  readonly pointer = signal<Touch | undefined>(undefined);
  /** Where the arrow keys have put the hand, until a pointer presses. */
  readonly keyboardHand = signal<Point | undefined>(undefined);
  readonly gesture = signal<Gesture | undefined>(undefined);
  /** What is on the screen now. */
  moment?: Moment;

  private readonly company = signal<readonly string[]>([]);
  private readonly features = signal<readonly BenchFeature[]>([]);
  private gathered: { -readonly [Slot in keyof BenchFeature]: BenchFeature[Slot] } = {};

  constructor(
    readonly lesson: Lesson,
    /** The lesson's live bench, or a replay. */
    readonly source: BenchSource,
    installers: readonly ((bench: BenchSession) => BenchFeature)[],
    readonly camera = new Camera(),
  ) {
    this.add(...installers.map((install) => install(this)));
    this.tools.subscribe(
      (tools) => (this.tool.value = tools.find((tool) => tool === this.tool.peek()) ?? tools[0]),
    );
    this.selection.subscribe((id) => {
      if (id === undefined || !this.company.peek().includes(id)) this.select(id === undefined ? [] : [id]);
    });
    lesson.bench.subscribe(() => (this.selection.value = undefined));
    // The selection's bar would hide the hint of a tool that needs explaining.
    this.tool.subscribe((tool) => tool?.Options && (this.selection.value = undefined));
  }

  /** Also for one whose code arrives later. */
  add(...features: BenchFeature[]): void {
    this.gathered = {};
    this.features.value = [...this.features.peek(), ...features];
  }

  hides(panel: PanelId): boolean {
    return this.all("hiddenPanels").some((isHidden) => isHidden(panel));
  }

  all<Slot extends keyof BenchFeature>(slot: Slot): NonNullable<BenchFeature[Slot]> {
    const features = this.features.value;
    return (this.gathered[slot] ??= features.flatMap<unknown>(
      (feature) => feature[slot] ?? [],
    ) as NonNullable<BenchFeature[Slot]>);
  }

  part(id: string | undefined): Part | undefined {
    return this.moment?.parts.find((part) => part.id === id);
  }

  /** The last one leads. */
  select(ids: readonly string[]): void {
    batch(() => {
      this.company.value = ids;
      this.selection.value = ids[ids.length - 1];
      if (ids.length === 0) this.picking.value = false;
    });
  }

  /** With the pieces that are being reshaped, turned or nudged as they would be. */
  asDrafted(parts: readonly Part[]): readonly Part[] {
    const shown = this.draft.value?.refusal ? undefined : this.draft.value?.part;
    const changed = shown?.id ? [shown] : this.moved.value;
    return changed.length > 0 ? parts.map((part) => changed.find(({ id }) => id === part.id) ?? part) : parts;
  }

  partAt({ at, reach }: Touch): Part | undefined {
    return this.moment && partAt(this.moment.parts, this.moment.scene.connections, at, reach);
  }

  /** All the equipment, however far apart, and what it has left on the board. */
  wholeSight(): Box {
    const others = this.all("sights").flatMap((sight) => sight() ?? []);
    return wholeSightOf(this.moment?.parts ?? [], this.moment?.scene, others);
  }

  /** Shows everything. If that is in view already and too small to make out, it takes a close look instead. */
  fit(): void {
    const { camera, moment, selection } = this;
    const whole = this.wholeSight();
    const chosen = camera.follows.peek() ?? selection.peek();
    camera.frame(camera.framesFromAfar(whole) ? sightOf(moment?.parts ?? [], moment?.scene, chosen) : whole);
  }
}
