import { effect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { palette } from "../../drawing/palette";
import { type Subject, drawPicture } from "./still_picture";

export function Picture({ of: subject }: { of: Subject }): VNode {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const draw = (): void => drawPicture(canvas, subject, palette());
    const resizes = new ResizeObserver(draw);
    resizes.observe(canvas);
    const stop = effect(draw);
    return () => {
      resizes.disconnect();
      stop();
    };
  }, [subject]);
  return <canvas ref={ref} class="picture" aria-hidden="true" />;
}
