import { Plus, X } from "lucide";
import type { VNode } from "preact";
import { t } from "../base/text";
import { Button } from "../widgets/button";
import { Section } from "../widgets/section";
import { RichField } from "./writing/rich_field";

interface HintsProps {
  hints: readonly string[];
  change: (hints: readonly string[]) => void;
}

export function HintsForm({ hints, change }: HintsProps): VNode {
  return (
    <Section title={t("plans.hints.title")}>
      {hints.length > 0 && <p class="quiet">{t("plans.hints.about")}</p>}
      {hints.map((hint, index) => (
        <div key={index} class="cells">
          <RichField
            label={t("plans.hints.nth", { number: index + 1 })}
            value={hint}
            type={(typed) => change(hints.map((each, place) => (place === index ? typed : each)))}
          />
          <Button
            look="icon"
            icon={X}
            label={t("plans.hints.remove", { number: index + 1 })}
            onClick={() => change(hints.filter((_, place) => place !== index))}
          />
        </div>
      ))}
      <div class="row">
        <Button icon={Plus} label={t("plans.hints.add")} onClick={() => change([...hints, ""])} />
      </div>
    </Section>
  );
}
