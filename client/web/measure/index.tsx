import { ChartLine, Gauge, Ruler, Table2 } from "lucide";
import "uplot/dist/uPlot.min.css";
import type { Extension, Workbench } from "../workbench";
import { GraphPanel } from "./graph/panel";
import { InstrumentCards } from "./instruments/cards";
import { kitOf } from "./kit";
import "./measure.css";
import { ArrowKey, arrows } from "./overlays/arrows";
import { EnergyBars } from "./overlays/energy_bars";
import { labels } from "./overlays/labels";
import { ReadPanel } from "./readings/panel";
import { ShowPanel } from "./show_panel";
import { TablePanel } from "./table/panel";

export function measuring(bench: Workbench): Extension {
  const kit = kitOf(bench);
  return {
    panels: [
      { title: "Read", icon: Gauge, Body: () => <ReadPanel kit={kit} /> },
      { title: "Graph", icon: ChartLine, wide: true, Body: () => <GraphPanel kit={kit} /> },
      { title: "Table", icon: Table2, wide: true, Body: () => <TablePanel kit={kit} /> },
      { title: "Show", icon: Ruler, Body: () => <ShowPanel kit={kit} /> },
    ],
    overlays: [arrows(kit), labels(kit)],
    instruments: [kit.ruler, kit.protractor],
    cards: [
      () => <InstrumentCards kit={kit} />,
      () => <EnergyBars kit={kit} />,
      () => <ArrowKey kit={kit} />,
    ],
  };
}
