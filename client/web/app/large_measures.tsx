// The graph and the readings, large enough for the back of the room.
import { batch } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../base/text";
import type { BenchSession } from "../board/bench_session";
import { STACKED, listFor, projected, sourcesAmong } from "../classroom/projected";
import { AGAINST, awaited } from "../measure/display";
import { GraphCharts, valueOn } from "../measure/graph/graph_charts";
import { Match, Swatch } from "../measure/graph/graph_panel";
import { type KitProps, kitOf } from "../measure/kit";
import { type Reading, labelOf } from "../measure/readings/catalogue";
import { Value } from "../measure/readings/read_panel";
import "./large_measures.css";

interface Measures {
  /** As a spotlight has it. */
  readonly graph: readonly string[];
  readonly readings: readonly Reading[];
  /** The teacher has asked for something that the scene hides. */
  readonly withheld: boolean;
}

/** A projector's recorder has only what a student's has, so what the scene hides drops out here. */
export function measuresOn(bench: BenchSession): Measures | undefined {
  const { lesson, source } = bench;
  const { recorder } = kitOf(bench);
  const lines = projected(lesson, "graph", source.atStart.value);
  const figures = projected(lesson, "readings", source.atStart.value);
  const lacking = sourcesAmong([...lines, ...figures]).filter((each) => !recorder.reading(each));
  const left = lines.filter((each) => !lacking.includes(each));
  const [known, across] = [sourcesAmong(left), sourcesAmong(lines).pop() ?? ""];
  const drawable = left.includes(AGAINST) ? known.length > 1 && known.includes(across) : known.length > 0;
  const readings = figures.flatMap((each) => recorder.reading(each) ?? []);
  const { graph = [], readings: chosen = [] } = lesson.classroom.value?.spotlight ?? {};
  const withheld =
    source.rules.value.keepsSecrets && [...graph, ...chosen].some((each) => lacking.includes(each));
  return drawable || readings.length > 0 || withheld
    ? { graph: drawable ? left : [], readings, withheld }
    : undefined;
}

function Legend({ kit }: KitProps): VNode {
  const { graph } = kit;
  const [lines, across] = [graph.lines.value, graph.across.value];
  // A stack's storeys have captions of their own.
  if (graph.stacked.value) return <p class="key">{lines[0]?.quantity.group}</p>;
  return (
    <ul class="key">
      {lines.map((line, index) => (
        <li key={index}>
          <Swatch index={index} />
          <span>{labelOf(line.quantity)}</span>
          <strong>{valueOn(kit, line)}</strong>
        </li>
      ))}
      {across && <li class="quiet">{t("app.projector.against", { label: labelOf(across) })}</li>}
    </ul>
  );
}

function LiveGraph({ kit, list }: KitProps & { list: readonly string[] }): VNode {
  const { graph } = kit;
  const quantities = sourcesAmong(list).map(awaited);
  const against = list.includes(AGAINST) ? quantities.pop() : undefined;
  // A step's display and a reload set the graph too, so it is put right whenever it differs.
  const held = listFor(graph).join();
  useLayoutEffect(() => {
    batch(() => {
      graph.chosen.value = quantities;
      graph.against.value = against;
      graph.wantsStack.value = list.includes(STACKED);
    });
  }, [held, list.join()]);
  return (
    <>
      <Legend kit={kit} />
      <GraphCharts kit={kit} />
      <Match kit={kit} />
    </>
  );
}

export function LargeMeasures({ bench }: { bench: BenchSession }): VNode | null {
  const kit = kitOf(bench);
  const measures = measuresOn(bench);
  // It has no panels, but an open graph is what fetches the run so far after a reload or a jump.
  useLayoutEffect(() => {
    bench.panel.value = "graph";
  }, [bench]);
  if (!measures) return null;
  const { graph, readings, withheld } = measures;
  return (
    <section
      class={graph.length > 0 ? "measures graphed" : "measures"}
      aria-label={t("app.projector.measures")}
    >
      {readings.length > 0 && (
        <ul class="figures">
          {readings.map((reading) => (
            <li key={reading.source}>
              <span>{labelOf(reading)}</span>
              <Value kit={kit} reading={reading} />
            </li>
          ))}
        </ul>
      )}
      {graph.length > 0 && <LiveGraph kit={kit} list={graph} />}
      {withheld && <p class="quiet">{t("measure.read.secrets")}</p>}
    </section>
  );
}
