import { X } from "lucide";
import type { VNode } from "preact";
import { Button } from "../widgets/button";
import { FieldScope } from "../widgets/fields";
import type { Workbench } from "../workbench";

export function SidePanel({ bench }: { bench: Workbench }): VNode {
  const panels = bench.all("panels").filter(({ offered }) => offered?.() ?? true);
  panels.sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const open = panels.find(({ title }) => title === bench.panel.value);
  return (
    <>
      <nav class="rail tabs" aria-label="Panels">
        {panels.map((panel) => (
          <Button
            key={panel.title}
            look="tab"
            icon={panel.icon}
            label={panel.title}
            pressed={panel === open}
            onClick={() => (bench.panel.value = panel === open ? undefined : panel.title)}
          />
        ))}
      </nav>
      {open && (
        <aside class={open.wide ? "panel wide" : "panel"} aria-label={open.title}>
          <header>
            <h2>{open.title}</h2>
            <Button
              look="icon"
              icon={X}
              label="Fold the panel away"
              onClick={() => (bench.panel.value = undefined)}
            />
          </header>
          <div key={open.title} class="body">
            <FieldScope.Provider
              value={[bench.lesson.code, bench.lesson.bench.value, open.title, bench.selection.value].join()}
            >
              <open.Body />
            </FieldScope.Provider>
          </div>
        </aside>
      )}
    </>
  );
}
