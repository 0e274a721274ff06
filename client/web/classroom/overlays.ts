// Whoever is watching the teacher sees the arrows and labels that the teacher has turned on.
import { computed } from "@preact/signals";
import { kitOf } from "../measure/kit";
import type { Workbench } from "../workbench";
import { turnSpotlight } from "./spotlight";

export function shareOverlays(bench: Workbench): void {
  const { lesson } = bench;
  const switches = Object.entries(kitOf(bench).shown);
  const wanted = computed(() => switches.filter(([, shown]) => shown.value).map(([name]) => name));
  const projected = (): readonly string[] => lesson.classroom.value?.spotlight?.overlays ?? [];
  const send = (): void => {
    if (!lesson.online.value || !lesson.classroom.value || wanted.value.join() === projected().join()) return;
    void turnSpotlight(lesson, { overlays: wanted.value });
  };
  wanted.subscribe(send);
  // A new step clears the spotlight. Answering every change instead would set two teachers' tabs fighting.
  computed(() => lesson.online.value && lesson.classroom.value?.step).subscribe(send);
}

export function followOverlays(bench: Workbench): void {
  const { classroom, place } = bench.lesson;
  const watching = computed(() => {
    const { mayTouch = true, group = 0, bench: at } = place.value ?? {};
    return !mayTouch && (group === 0 || group !== at);
  });
  for (const [name, shown] of Object.entries(kitOf(bench).shown)) {
    let own: boolean | undefined;
    computed(() => watching.value && classroom.value?.spotlight?.overlays.includes(name) === true).subscribe(
      (imposed) => {
        const wanted = imposed || (own ?? shown.value);
        own = imposed ? shown.value : undefined;
        shown.value = wanted;
      },
    );
  }
}
