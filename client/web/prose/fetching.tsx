import { type Signal, signal } from "@preact/signals";
import type { VNode } from "preact";
import { t } from "../base/text";

/** Gives undefined until the module has come, and null if it will not. A component that has asked follows that. */
export function fetchedOnUse<Module>(load: () => Promise<Module>): () => Module | undefined | null {
  let module: Signal<Module | undefined | null> | undefined;
  return () => {
    if (module) return module.value;
    const awaited = (module = signal());
    load().then(
      (loaded) => (awaited.value = loaded),
      () => (awaited.value = null),
    );
    return awaited.value;
  };
}

/** A browser remembers that an import failed, so only a reload helps. */
export const NotArrived = (): VNode => <small class="quiet"> {t("prose.notArrived")}</small>;
