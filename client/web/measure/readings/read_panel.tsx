import { ChartLine, CircleSlash2, Table2 } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { ReadingRules } from "../../board/rules/switches";
import { forceToken } from "../../drawing/palette";
import { ENERGY, topicLabel } from "../../equipment/rule_names";
import { Button } from "../../widgets/button";
import { Choice } from "../../widgets/choice";
import { Section } from "../../widgets/section";
import type { KitProps } from "../kit";
import { formatReading } from "../numbers/format";
import { RecordButton } from "../table/record_button";
import { type Reading, labelOf } from "./catalogue";
import { directionInWords, freeBody, sizeOf } from "./forces";
import { canZero } from "./recorder";
import "./read_panel.css";

function Value({ kit, reading }: KitProps & { reading: Reading }): VNode {
  return <strong>{formatReading(kit.recorder.now(reading.source), reading.unit)}</strong>;
}

function Row({ kit, reading }: KitProps & { reading: Reading }): VNode {
  const { graph, table, recorder } = kit;
  const label = labelOf(reading);
  const tabled = table.has(reading.source);
  return (
    <li aria-label={label}>
      <div>
        <span class="quiet sentence">{reading.name}</span>
        <Value kit={kit} reading={reading} />
      </div>
      {canZero(reading) && (
        <Button
          look="icon"
          icon={CircleSlash2}
          label={t("measure.read.zero", { label })}
          onClick={() => recorder.zero(reading.source)}
        />
      )}
      <Button
        look="icon"
        icon={ChartLine}
        label={t("measure.read.graph", { label })}
        onClick={() => graph.open(reading.source)}
      />
      <Button
        look="icon"
        icon={Table2}
        label={t("measure.read.tabulate", { label })}
        pressed={tabled}
        onClick={() => (tabled ? (kit.bench.panel.value = "table") : table.addQuantity(reading))}
      />
    </li>
  );
}

function List({ kit, readings }: KitProps & { readings: readonly Reading[] }): VNode {
  return (
    <ul class="readings">
      {readings.map((reading) => (
        <Row key={reading.source} kit={kit} reading={reading} />
      ))}
    </ul>
  );
}

/** The force arrows, as text. */
function Forces({ kit, id }: KitProps & { id: string }): VNode {
  const own = kit.bench.source.calmFrame.value?.readings.pieces.find((piece) => piece.id === id);
  return (
    <ul class="forces" aria-label={t("measure.read.forcesOn", { piece: id })}>
      {freeBody(own?.forces ?? []).map(({ kind, name, force }, index) => (
        <li key={index}>
          <span style={{ color: `var(--${forceToken(kind)})` }}>{name}</span>{" "}
          <strong>{formatReading(sizeOf(force), "N")}</strong> {directionInWords(force)}
        </li>
      ))}
    </ul>
  );
}

export function ReadPanel({ kit }: KitProps): VNode {
  const { bench, recorder } = kit;
  const id = bench.selectedPiece.value?.id;
  const readings = recorder.readings.value;
  const own = readings.filter(({ source }) => id !== undefined && source.startsWith(`${id}.`));
  const general = readings.filter(({ source }) => source.startsWith("."));
  const ruled = new Map(
    own.flatMap(({ group, topic }) =>
      topic ? [[`${group}.${topic}`, topicLabel(topic)] as [string, string]] : [],
    ),
  );
  const pieces = bench.source.scene.value?.equipment ?? [];
  return (
    <>
      <Choice
        label={t("measure.read.part")}
        value={id ?? ""}
        options={[["", t("board.part.nothing")], ...pieces.map((piece) => [piece.id, piece.id] as const)]}
        choose={(chosen) => (bench.selection.value = chosen || undefined)}
      />
      {kit.table.measures.value && (
        <div class="row fill">
          <RecordButton kit={kit} />
        </div>
      )}
      {own.length > 0 ? (
        <List kit={kit} readings={own} />
      ) : (
        <p class="quiet">{id ? t("measure.read.nothing", { piece: id }) : t("measure.read.hint")}</p>
      )}
      {bench.source.rules.value.keepsSecrets && <p class="quiet">{t("measure.read.secrets")}</p>}
      {id && recorder.reading(`${id}.net_force`) && (
        <Section title={t("measure.read.forces")}>
          <Forces kit={kit} id={id} />
        </Section>
      )}
      {[...new Set(general.map(({ group }) => group))].map((title) => (
        <Section key={title} title={title}>
          <List kit={kit} readings={general.filter(({ group }) => group === title)} />
        </Section>
      ))}
      <ReadingRules bench={bench} readings={ruled.set(ENERGY, t("measure.read.benchEnergy"))} />
    </>
  );
}
