import { ChartLine, Gauge, Ruler, Table2 } from "lucide";
import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { GraphPanel } from "./graph/graph_panel";
import { InstrumentCards } from "./instruments/cards";
import { kitOf } from "./kit";
import { ArrowKey, arrows } from "./overlays/arrows";
import { centreOfMass } from "./overlays/centre_of_mass";
import { Diagram } from "./overlays/diagram";
import { EnergyBars } from "./overlays/energy_bars";
import { labels } from "./overlays/labels";
import { strobeMarks, trailLines } from "./overlays/trail_drawing";
import { ReadPanel } from "./readings/read_panel";
import { ShowPanel } from "./show_panel";
import { TablePanel } from "./table/table_panel";

export function measureFeature(bench: BenchSession): BenchFeature {
  const kit = kitOf(bench);
  return {
    panels: [
      { id: "read", title: "measure.panels.read", icon: Gauge, Body: () => <ReadPanel kit={kit} /> },
      {
        id: "graph",
        title: "measure.panels.graph",
        icon: ChartLine,
        width: "wide",
        Body: () => <GraphPanel kit={kit} />,
      },
      {
        id: "table",
        title: "measure.panels.measurements",
        icon: Table2,
        width: "wide",
        Body: () => <TablePanel kit={kit} />,
      },
      { id: "show", title: "measure.panels.show", icon: Ruler, Body: () => <ShowPanel kit={kit} /> },
    ],
    overlays: [trailLines(kit), strobeMarks(kit), arrows(kit), centreOfMass(kit), labels(kit)],
    sights: [kit.trails.sight],
    instruments: [kit.trails, kit.ruler, kit.protractor],
    cards: [
      () => <InstrumentCards kit={kit} />,
      () => <Diagram kit={kit} />,
      () => <EnergyBars kit={kit} />,
      () => <ArrowKey kit={kit} />,
    ],
  };
}
