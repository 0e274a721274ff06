import { ChartLine, CircleSlash2, Table2 } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { numeral } from "../../base/numerals";
import { t } from "../../base/text";
import { withUnit } from "../../base/units";
import { ReadingRules } from "../../board/rules/switches";
import { forceToken } from "../../drawing/palette";
import { ENERGY, topicLabel } from "../../equipment/rule_names";
import { isApparatus } from "../../equipment/catalogue";
import { titleIn, titleOf, portInWords } from "../../model/part";
import { Button } from "../../widgets/button";
import { Choice } from "../../widgets/choice";
import { Fold, Section } from "../../widgets/section";
import type { KitProps } from "../kit";
import { formatReading, formatSignificant, tidy } from "../numbers/format";
import { Projecting } from "../projecting";
import { RecordButton } from "../table/record_button";
import { type Reading, labelOf } from "./catalogue";
import { directionInWords, forceText, freeBody } from "./forces";
import { canZero } from "./recorder";
import "./read_panel.css";

/** A gate times far more finely than a stopwatch, and a bench's moments of inertia are tiny. */
const DIGITS: Partial<Record<string, number>> = { s: 5, "kg·m²": 3, "kg·m²/s": 3 };

function inWords(value: number, unit: string): string {
  const digits = DIGITS[unit];
  if (unit === "") return numeral(value);
  if (!digits) return formatReading(value, unit);
  return withUnit(formatSignificant(tidy(value), digits), unit);
}

export function Value({
  kit: { recorder },
  reading: { source, unit },
}: KitProps & { reading: Reading }): VNode {
  return <strong>{recorder.format(source, recorder.now(source), unit, inWords)}</strong>;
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
      <Projecting kit={kit} source={reading.source} />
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

function Ports({ kit, readings }: KitProps & { readings: readonly Reading[] }): VNode {
  const ports = [...new Set(readings.flatMap(({ port }) => port ?? []))];
  const [chosen = "", choose] = useState<string>();
  const shown = ports.includes(chosen) ? chosen : (ports[0] ?? "");
  return (
    <Fold title={t("measure.read.ports")}>
      <Choice
        label={t("measure.read.port")}
        value={shown}
        options={ports.map((port) => [port, portInWords(port)] as const)}
        choose={choose}
      />
      <List kit={kit} readings={readings.filter(({ port }) => port === shown)} />
    </Fold>
  );
}

/** The force arrows, as text. */
function Forces({ kit, id }: KitProps & { id: string }): VNode {
  const frame = kit.bench.source.calmFrame.value;
  const own = frame?.readings.pieces.find((piece) => piece.id === id);
  return (
    <ul
      class="forces"
      aria-label={t("measure.read.forcesOn", { piece: titleIn(kit.bench.source.scene.value, id) })}
    >
      {freeBody(own?.forces ?? []).map((each, index) => (
        <li key={index}>
          <span style={{ color: `var(--${forceToken(each.kind)})` }}>{each.name}</span>{" "}
          <strong>{forceText(frame, id, each)}</strong> {directionInWords(each.force)}
        </li>
      ))}
    </ul>
  );
}

export function ReadPanel({ kit }: KitProps): VNode {
  const { bench, recorder } = kit;
  const id = bench.selectedPiece.value?.id;
  const readings = recorder.readings.value;
  const its = readings.filter(({ source }) => id !== undefined && source.startsWith(`${id}.`));
  const [own, ofPorts] = [its.filter(({ port }) => !port), its.filter(({ port }) => port)];
  const general = readings.filter(({ source }) => source.startsWith("."));
  const ruled = new Map(
    own.flatMap(({ topic }) => (topic ? [[`${id}.${topic}`, topicLabel(topic)] as [string, string]] : [])),
  );
  const pieces = bench.source.scene.value?.equipment.filter(isApparatus) ?? [];
  return (
    <>
      <Choice
        label={t("measure.read.part")}
        value={pieces.find((piece) => piece.id === id)?.id ?? ""}
        options={[
          ["", t("board.part.nothing")],
          ...pieces.map((piece) => [piece.id, titleOf(piece)] as const),
        ]}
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
        <p class="quiet">
          {id
            ? t("measure.read.nothing", { piece: titleIn(bench.source.scene.value, id) })
            : t("measure.read.hint")}
        </p>
      )}
      {bench.source.rules.value.keepsSecrets && <p class="quiet">{t("measure.read.secrets")}</p>}
      {id && recorder.reading(`${id}.net_force`) && (
        <Section title={t("measure.read.forces")}>
          <Forces kit={kit} id={id} />
        </Section>
      )}
      {ofPorts.length > 0 && <Ports kit={kit} readings={ofPorts} />}
      {[...new Set(general.map(({ group }) => group))].map((title) => (
        <Section key={title} title={title}>
          <List kit={kit} readings={general.filter(({ group }) => group === title)} />
        </Section>
      ))}
      <ReadingRules bench={bench} readings={ruled.set(ENERGY, t("measure.read.benchEnergy"))} />
    </>
  );
}
