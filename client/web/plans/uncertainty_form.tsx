// A bench's accuracies and unknowns, for its teacher.
import { Plus, X } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { numeral } from "../base/numerals";
import { t } from "../base/text";
import { parseQuantity, withUnit } from "../base/units";
import { aspectsOf, partsOfSource } from "../measure/graph/aspects";
import { heading } from "../measure/numbers/format";
import { type Quantity, labelOf } from "../measure/readings/catalogue";
import { QuantitySelect } from "../measure/readings/quantity_select";
import { PROTRACTOR, RULER, STOPWATCH, isReading } from "../measure/table/scene_sources";
import { groupsOf } from "../model/groups";
import type { Lesson } from "../model/lesson";
import type { Answer } from "../proto/messages_pb";
import type { Phrase } from "../proto/phrase_pb";
import type { Scene } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { Section } from "../widgets/section";
import { sourceAmong, sourcesIn } from "./column_sources";
import { Line, Problem } from "./inputs";
import { Mistake, refusalOf } from "./plan_draft";
import { hideableValues, valueText } from "./unknowns";
import "./columns_form.css";
import "./plan_form.css";

type Amount = "resolution" | "scatter" | "least" | "most" | "step";

/** An accuracy or an unknown, as it is being typed. */
type Entry = { readonly source: string } & Partial<Record<Amount, string>>;

interface List {
  readonly kind: "accuracy" | "unknown";
  readonly amounts: readonly Amount[];
  readonly offered: readonly Quantity[];
  readonly entries: readonly Entry[];
  readonly change: (entries: readonly Entry[]) => void;
}

const amountLabel = (amount: Amount): string => t("plans.uncertainty.amount", { amount });

/** A file may name what no list offers, such as "*.force". It stays as it is. */
const quantityOf = ({ offered }: List, source: string): Quantity =>
  offered.find((each) => each.source === source) ??
  sourceAmong(offered, source) ?? { source, group: t("plans.uncertainty.fromFile"), name: source, unit: "" };

function numbersOf(list: List, entry: Entry): Partial<Record<Amount, number>> {
  const quantity = quantityOf(list, entry.source);
  const numbers = list.amounts.map((amount) => {
    const parsed = parseQuantity(entry[amount]?.trim() || "0", quantity.unit);
    if ("value" in parsed) return [amount, parsed.value] as const;
    const values = { name: labelOf(quantity), field: amountLabel(amount), cause: parsed.problem };
    throw new Mistake(t("plans.uncertainty.mistake", values));
  });
  return Object.fromEntries(numbers);
}

const WORDED = [
  "unknown_range_unsound",
  "unknown_step_unsound",
  "unknown_out_of_range",
  "unknown_twice",
  "accuracy_empty",
  "accuracy_unsound",
  "accuracy_twice",
];

/** Of a phrase and of those within it. */
const blanksOf = ({ values }: Phrase): Phrase["values"] =>
  values.flatMap((each) => [each, ...(each.value.case === "phrase" ? blanksOf(each.value.value) : [])]);

/** The server names entries and fields as a file does. */
function asLabelled({ refusal, phrase }: Answer, accuracies: List, unknowns: List): string {
  const blank = (name: string): Phrase["values"][number]["value"] | undefined =>
    phrase && blanksOf(phrase).find((each) => each.name === name)?.value;
  const [cause, least, most] = [blank("cause"), blank("least"), blank("most")];
  const code = cause?.case === "phrase" ? cause.value.code : "";
  if (!WORDED.includes(code) || (code === "unknown_out_of_range" && !least)) return refusal;
  const [list, named] = code.startsWith("unknown")
    ? [unknowns, blank("name")]
    : [accuracies, blank("source")];
  const quantity = quantityOf(list, named?.case === "text" ? named.value : "");
  const inWords = (limit: typeof least): string =>
    withUnit(limit?.case === "number" ? numeral(limit.value) : "", least ? quantity.unit : "");
  return t("plans.uncertainty.refused", {
    name: labelOf(quantity),
    code,
    least: inWords(least),
    most: inWords(most),
  });
}

function Entries({ list, note }: { list: List; note?: (source: string) => ComponentChildren }): VNode {
  const { kind, amounts, offered, entries, change } = list;
  const free = offered.find(({ source }) => !entries.some((entry) => entry.source === source));
  return (
    <Section title={t("plans.uncertainty.list", { kind })}>
      <p class="quiet">
        {t(kind === "unknown" ? "plans.uncertainty.aboutUnknowns" : "plans.uncertainty.aboutAccuracies")}
      </p>
      {entries.map((entry, index) => {
        const set = (changes: Partial<Entry>): void =>
          change(entries.map((each) => (each === entry ? { ...entry, ...changes } : each)));
        const choose = (quantity?: Quantity): unknown => quantity && set({ source: quantity.source });
        const chosen = quantityOf(list, entry.source);
        const plain = quantityOf(
          list,
          (kind === "accuracy" && partsOfSource(entry.source)?.reading) || entry.source,
        );
        const known = offered.includes(plain);
        const aspects =
          kind === "accuracy" && known && isReading(plain.source) ? [plain, ...aspectsOf(plain)] : [];
        const label = t("plans.uncertainty.entry", { kind, number: index + 1 });
        return (
          <div key={index} class="column" role="group" aria-label={label}>
            <div class="cells">
              <label class="text">
                {t("plans.uncertainty.of", { kind })}
                <QuantitySelect
                  label={t("plans.uncertainty.of", { kind })}
                  prompt=""
                  quantities={known ? offered : [plain, ...offered]}
                  value={plain.source}
                  choose={choose}
                />
              </label>
              {aspects.length > 0 && (
                <label class="text">
                  {t("plans.columns.taking")}
                  <QuantitySelect
                    label={t("plans.columns.taking")}
                    prompt={chosen.name}
                    quantities={aspects}
                    value={entry.source}
                    choose={choose}
                  />
                </label>
              )}
              <Button
                look="icon"
                icon={X}
                label={t("plans.uncertainty.remove", { label })}
                onClick={() => change(entries.filter((each) => each !== entry))}
              />
            </div>
            <div class="cells">
              {amounts.map((amount) => (
                <Line
                  key={amount}
                  label={heading(amountLabel(amount), chosen.unit)}
                  value={entry[amount] ?? ""}
                  type={(typed) => set({ [amount]: typed })}
                />
              ))}
            </div>
            {note?.(entry.source)}
          </div>
        );
      })}
      <div class="row">
        <Button
          icon={Plus}
          label={t("plans.uncertainty.add", { kind })}
          disabled={!free}
          onClick={() => free && change([...entries, { source: free.source }])}
        />
      </div>
    </Section>
  );
}

const isInstrument = ({ source }: Quantity): boolean => [RULER, STOPWATCH, PROTRACTOR].includes(source);

export function UncertaintyForm({
  lesson,
  scene,
  close,
}: {
  lesson: Lesson;
  scene: Scene;
  close: () => void;
}): VNode {
  const [sources, values] = useMemo(() => {
    const all = sourcesIn(scene);
    return [
      [...all.filter(isInstrument), ...all.filter(({ source }) => isReading(source))],
      hideableValues(scene),
    ] as const;
  }, [scene]);
  const isOnBench = (name: string): boolean =>
    ["", "*", "scene", ...scene.equipment.map(({ id }) => id)].some((id) => name.startsWith(`${id}.`));
  const [accuracyEntries, setAccuracies] = useState<readonly Entry[]>(() =>
    scene.accuracies
      .map(({ source, resolution, scatter }) => ({
        source,
        resolution: numeral(resolution || ""),
        scatter: numeral(scatter || ""),
      }))
      .filter(({ source }) => isOnBench(source)),
  );
  const [unknownEntries, setUnknowns] = useState<readonly Entry[]>(() =>
    scene.unknowns
      .map(({ value, least, most, step }) => ({
        source: value,
        least: numeral(least),
        most: numeral(most),
        step: numeral(step),
      }))
      .filter(({ source }) => isOnBench(source)),
  );
  const accuracies: List = {
    kind: "accuracy",
    amounts: ["resolution", "scatter"],
    offered: sources,
    entries: accuracyEntries,
    change: setAccuracies,
  };
  const unknowns: List = {
    kind: "unknown",
    amounts: ["least", "most", "step"],
    offered: values,
    entries: unknownEntries,
    change: setUnknowns,
  };

  const [refusal, setRefusal] = useState("");
  const [sending, setSending] = useState(false);
  const use = async (toAll: boolean): Promise<void> => {
    setSending(true);
    const problem = await refusalOf(async () => {
      const uncertainty = {
        accuracies: accuracyEntries.map((entry) => ({
          source: entry.source,
          ...numbersOf(accuracies, entry),
        })),
        unknowns: unknownEntries.map((entry) => ({ value: entry.source, ...numbersOf(unknowns, entry) })),
      };
      const answer = await lesson.ask({
        case: "edit",
        value: { edit: { case: "settings", value: { uncertainty } } },
      });
      if (answer.refusal) return asLabelled(answer, accuracies, unknowns);
      return toAll ? (await lesson.ask({ case: "sendScene", value: {} })).refusal : "";
    });
    setSending(false);
    setRefusal(problem);
    if (!problem) close();
  };
  const hasGroups = groupsOf(lesson).length > 0;
  const ownValue = (source: string): ComponentChildren => {
    const named = values.find((each) => each.source === source);
    return named && <p class="quiet">{t("plans.uncertainty.here", { value: valueText(named) })}</p>;
  };
  return (
    <Dialog
      narrow
      title={t("plans.uncertainty.title")}
      close={close}
      actions={
        <>
          <Problem text={refusal} />
          {hasGroups && (
            <Button label={t("plans.uncertainty.sendToAll")} disabled={sending} onClick={() => use(true)} />
          )}
          <Button
            look="primary"
            label={t("plans.uncertainty.use")}
            disabled={sending}
            onClick={() => use(false)}
          />
        </>
      }
    >
      <div class="plan-form">
        <Entries list={accuracies} />
        <Entries list={unknowns} note={ownValue} />
        {hasGroups && <p class="quiet">{t("plans.uncertainty.aboutSending")}</p>}
      </div>
    </Dialog>
  );
}
