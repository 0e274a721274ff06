import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import type { Piece } from "../../proto/scene_pb";
import { TextField } from "../../widgets/text_field";
import type { BenchSession } from "../bench_session";

/** What a label says. One that has just been placed takes the focus, and Enter gives that back to the bench. */
export function WordsField({ bench, piece }: { bench: BenchSession; piece: Piece }): VNode {
  const { id, name } = piece;
  const ref = useRef<HTMLDivElement>(null);
  const isNew = bench.justPlaced.value === id;
  useLayoutEffect(() => {
    if (!isNew) return;
    ref.current?.querySelector("input")?.focus();
    bench.justPlaced.value = undefined;
  }, [isNew]);
  const leave = (): void => document.getElementById("board")?.focus();
  return (
    <div
      ref={ref}
      class="words"
      // By then the field has taken the words, or dropped them.
      onKeyUp={({ key }) => key === "Escape" && leave()}
      onKeyPress={({ key }) => key === "Enter" && leave()}
    >
      <TextField
        long
        label={t("board.selection.words")}
        blank={t("board.selection.wordsHint")}
        value={inOwnLanguage(name)}
        commit={(typed) =>
          bench.lesson.tryEdit({
            case: "change",
            value: { piece: { id, name: typed.trim() }, fields: ["name"] },
          })
        }
      />
    </div>
  );
}
