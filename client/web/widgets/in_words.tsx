import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import "./in_words.css";

/** The way to a picture's description, whose code `show` fetches. It is seen only while it has the focus. */
export function InWords({ label, show }: { label: string; show: () => Promise<void> }): VNode {
  const [failed, setFailed] = useState(false);
  return (
    <button
      type="button"
      class="in-words float"
      aria-haspopup="dialog"
      aria-live="polite"
      onClick={() => void show().catch(() => setFailed(true))}
    >
      {failed ? t("widgets.words.notArrived") : label}
    </button>
  );
}
