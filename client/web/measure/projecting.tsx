import type { VNode } from "preact";
import type { KitProps } from "./kit";

/** The place for a teacher's button, beside a reading or, without a source, beside the graph. */
export function Projecting({ kit, source }: KitProps & { source?: string }): VNode | null {
  const [Button] = kit.bench.all("projecting");
  return Button ? <Button source={source} /> : null;
}
