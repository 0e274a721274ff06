// Whoever is watching the teacher sees the arrows and labels that the teacher has turned on.
import { computed } from "@preact/signals";
import type { BenchSession } from "../board/bench_session";
import { kitOf } from "../measure/kit";
import { fitAmong } from "../measure/table/plot_fits";
import { turnSpotlight } from "./spotlight";

/** The teacher's switches count only at the bench that the projector shows, so a visit to another leaves it alone. */
export function shareOverlays(bench: BenchSession): void {
  const { lesson } = bench;
  const { classroom, place, online } = lesson;
  const switches = Object.entries(kitOf(bench).shown);
  const wanted = (): string[] => switches.filter(([, shown]) => shown.value).map(([name]) => name);
  const overlays = (): readonly string[] => classroom.peek()?.spotlight?.overlays ?? [];
  // The plot's fit is among them, and is not the bench's to change.
  const isFit = (name: string): boolean => fitAmong([name]) !== undefined;
  const projected = (): string[] => overlays().filter((name) => !isFit(name));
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
    if (!arrived) for (const [name, shown] of switches) shown.value ||= projected().includes(name);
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
}
