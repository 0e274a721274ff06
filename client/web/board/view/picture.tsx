import { effect, signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { palette } from "../../drawing/palette";
import { type Subject, drawPicture } from "./still_picture";

/** With `lazy` it is drawn once it is nearly in sight, for a long shelf that is never printed. */
export function Picture({ of: subject, lazy }: { of: Subject; lazy?: boolean }): VNode {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const wanted = signal(!lazy);
    const draw = (): void => {
      if (wanted.value) drawPicture(canvas, subject, palette());
    };
    const resizes = new ResizeObserver(draw);
    resizes.observe(canvas);
    const sight = new IntersectionObserver(
      (changes) => changes.some(({ isIntersecting }) => isIntersecting) && (wanted.value = true),
      { rootMargin: "200px" },
    );
    if (lazy) sight.observe(canvas);
    const stop = effect(draw);
    return () => {
      resizes.disconnect();
      sight.disconnect();
      stop();
    };
  }, [subject, lazy]);
  return <canvas ref={ref} class="picture" aria-hidden="true" />;
}
