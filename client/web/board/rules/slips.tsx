// Rules that name nothing on the bench. Each binds all that it could have meant, until it is mended or dropped.
import { TriangleAlert } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { inWords } from "../../equipment/rule_names";
import type { Lesson } from "../../model/lesson";
import type { Slips_Slip } from "../../proto/messages_pb";
import { Button } from "../../widgets/button";
import { Choice } from "../../widgets/choice";
import { Icon } from "../../widgets/icon";
import { Section } from "../../widgets/section";
import type { BenchSession } from "../bench_session";
import { changeRules } from "./access";
import "./slips.css";

function describe({ rule, hides, meant: { length: count } }: Slips_Slip): string {
  const fault = t("board.slips.unmatched", { rule });
  if (count === 0) return fault;
  return `${fault} ${t(hides ? "board.slips.hidesMeanwhile" : "board.slips.locksMeanwhile", { count })}`;
}

function Slip({ lesson, slip }: { lesson: Lesson; slip: Slips_Slip }): VNode {
  const [chosen, choose] = useState("");
  const scene = lesson.live.scene.value;
  const fix = slip.meant.includes(chosen) ? chosen : slip.meant[0];
  const replaceBy = (...names: string[]): unknown =>
    changeRules(lesson, (book) => book.withSlipAs(slip, names));
  return (
    <div class="slip" role="group" aria-label={slip.rule}>
      <p>{describe(slip)}</p>
      {fix !== undefined && slip.meant.length > 1 && (
        <Choice
          label={t("board.slips.meaning")}
          value={fix}
          options={slip.meant.map((name) => [name, inWords(name, scene)] as const)}
          choose={choose}
        />
      )}
      {fix !== undefined && (
        <Button
          look="primary"
          label={t(slip.hides ? "board.slips.hide" : "board.slips.lock", { what: inWords(fix, scene) })}
          onClick={() => replaceBy(fix)}
        />
      )}
      <Button label={t("board.slips.drop")} onClick={() => replaceBy()} />
    </div>
  );
}

export function Slips({ lesson }: { lesson: Lesson }): VNode | null {
  const slips = lesson.slips.value;
  if (slips.length === 0 || !lesson.live.mayTouch.value) return null;
  return (
    <Section title={t("board.slips.title")}>
      {slips.map((slip) => (
        <Slip key={`${slip.hides} ${slip.rule}`} lesson={lesson} slip={slip} />
      ))}
    </Section>
  );
}

export function SlipsCard({ bench: { lesson, panel } }: { bench: BenchSession }): VNode | null {
  const { length } = lesson.slips.value;
  if (length === 0) return null;
  return (
    <button type="button" class="button slips float" onClick={() => (panel.value = "bench")}>
      <Icon of={TriangleAlert} />
      <span>{t("board.slips.mend", { count: length })}</span>
    </button>
  );
}
