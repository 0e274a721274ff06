import { signal } from "@preact/signals";
import { X } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { Button } from "../../widgets/button";
import { FieldScope } from "../../widgets/text_field";
import { BenchSession } from "../bench_session";
import "./rail.css";
import "./side_panel.css";

export function SidePanel({ bench }: { bench: BenchSession }): VNode {
  const panels = bench.all("panels").filter(({ id, offered }) => !bench.hides(id) && (offered?.() ?? true));
  panels.sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const open = panels.find(({ id }) => id === bench.panel.value);
  return (
    <>
      <nav class={panels.length > 1 ? "rail tabs" : "rail tabs alone"} aria-label={t("board.panels.title")}>
        {panels.map((panel) => (
          <Button
            key={panel.id}
            look="tab"
            icon={panel.icon}
            label={t(panel.title)}
            pressed={panel === open}
            onClick={() => (bench.panel.value = panel === open ? undefined : panel.id)}
          />
        ))}
      </nav>
      {open && (
        <aside class={`panel ${open.width ?? ""}`} data-panel={open.id} aria-label={t(open.title)}>
          <header>
            <h2>{t(open.title)}</h2>
            <Button
              look="icon"
              icon={X}
              label={t("board.panels.fold")}
              onClick={() => (bench.panel.value = undefined)}
            />
          </header>
          <div key={open.id} class="body">
            <FieldScope.Provider
              value={[bench.lesson.code, bench.lesson.bench.value, open.id, bench.selection.value].join()}
            >
              <open.Body />
            </FieldScope.Provider>
          </div>
        </aside>
      )}
    </>
  );
}

/** Whether a panel can stand open without crowding the bench. */
export const hasRoomForPanel = (): boolean => matchMedia("(min-width: 56.25em)").matches;

const phones = matchMedia("(max-width: 45em)");
/** Whether panels stand under the bench, and not beside it. */
export const isNarrow = signal(phones.matches);
phones.addEventListener("change", () => (isNarrow.value = phones.matches));
