// Whoever is watching the teacher sees the arrows and labels that the teacher has turned on.
import { computed } from "@preact/signals";
import type { BenchSession } from "../board/bench_session";
import { kitOf } from "../measure/kit";
import { fitAmong } from "../measure/table/plot_fits";
import { INTERVAL } from "../measure/overlays/switches";
import { turnSpotlight } from "./spotlight";

/** What goes with the switches, as "name=value" in the same list. An empty value is the usual one, and is not sent. */
function detailsOf(
  bench: BenchSession,
): Record<string, { read: () => string; write: (text: string) => unknown }> {
  const { shown, settings } = kitOf(bench);
  const { interval, direction } = settings;
  const { camera, selection } = bench;
  const aboutSelection = [shown.diagram, shown.selectedOnly, shown.centre_of_mass];
  const numberIn = (text: string): number => (Number.isFinite(Number(text)) ? Number(text) : 0);
  return {
    select: {
      read: () => (aboutSelection.some(({ value }) => value) ? (selection.value ?? "") : ""),
      write: (id) => (selection.value = id || undefined),
    },
    follow: { read: () => camera.follows.value ?? "", write: (id) => camera.follow(id || undefined) },
    interval: {
      read: () => (interval.value === INTERVAL.usual ? "" : `${interval.value}`),
      write: (text) => (interval.value = Math.max(numberIn(text) || INTERVAL.usual, INTERVAL.least)),
    },
    direction: {
      read: () => `${direction.value || ""}`,
      write: (text) => (direction.value = numberIn(text)),
    },
  };
}

const detailIn = (overlays: readonly string[] | undefined, name: string): string =>
  overlays?.find((each) => each.startsWith(`${name}=`))?.slice(name.length + 1) ?? "";

/** The teacher's switches count only at the bench that the projector shows, so a visit to another leaves it alone. */
export function shareOverlays(bench: BenchSession): void {
  const { lesson } = bench;
  const { classroom, place, online } = lesson;
  const switches = Object.entries(kitOf(bench).shown);
  const overlays = (): readonly string[] => classroom.peek()?.spotlight?.overlays ?? [];
  // The plot's fit is among them, and is not the bench's to change.
  const isFit = (name: string): boolean => fitAmong([name]) !== undefined;
  const projected = (): string[] => overlays().filter((name) => !isFit(name));
  const details = Object.entries(detailsOf(bench));
  const wanted = (): string[] => [
    ...switches.filter(([, shown]) => shown.value).map(([name]) => name),
    ...details.filter(([, { read }]) => read() !== "").map(([name, { read }]) => `${name}=${read()}`),
  ];
  const leading = computed(() => {
    const { stage = 0, replay } = classroom.value ?? {};
    return (
      online.value && classroom.value !== undefined && (place.value?.bench === stage || replay?.on === true)
    );
  });
  let arrived = false;
  // Answering every change of the spotlight instead would set two teachers' tabs fighting.
  computed(() => leading.value && wanted().join()).subscribe((names) => {
    if (names === false) return;
    // A new tab takes up what the class is being shown.
    if (!arrived) {
      for (const [name, shown] of switches) shown.value ||= projected().includes(name);
      for (const [name, { write }] of details)
        if (detailIn(projected(), name)) write(detailIn(projected(), name));
    }
    arrived = true;
    if (wanted().join() !== projected().join())
      void turnSpotlight(lesson, { overlays: [...wanted(), ...overlays().filter(isFit)] });
  });
}

export function followOverlays(bench: BenchSession): void {
  const { classroom, place } = bench.lesson;
  const watching = computed(() => {
    const { mayTouch = true, group = 0, bench: at } = place.value ?? {};
    return !mayTouch && (group === 0 || group !== at);
  });
  for (const [name, { imposed }] of Object.entries(kitOf(bench).shown)) {
    computed(() => watching.value && classroom.value?.spotlight?.overlays.includes(name) === true).subscribe(
      (on) => (imposed.value = on),
    );
  }
  for (const [name, { write }] of Object.entries(detailsOf(bench))) {
    let before = "";
    computed(() =>
      watching.value ? detailIn(classroom.value?.spotlight?.overlays, name) : undefined,
    ).subscribe((text) => {
      if (text !== undefined && text !== before) write(text);
      before = text ?? "";
    });
  }
}
