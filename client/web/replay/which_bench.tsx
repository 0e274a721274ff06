import { GitBranch } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { membersOf } from "../model/groups";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { People } from "../widgets/people";
import type { Origin } from "./carrying_on";
import type { ViewerProps } from "./viewer";
import "./which_bench.css";

export function WhichBench({
  viewer: { lesson, carrying },
  origin,
}: ViewerProps & { origin: Origin }): VNode {
  const targets = carrying.targetsFor(origin);
  const [chosen, setChosen] = useState<number>();
  const target = targets.find((bench) => bench === chosen) ?? targets[0] ?? 0;
  const close = (): void => (carrying.asking.value = undefined);
  const actions = (
    <>
      <Button label={t("replay.carryOn.cancel")} onClick={close} />
      <Button
        look="primary"
        icon={GitBranch}
        label={t("replay.carryOn.replace", { bench: target })}
        onClick={() => carrying.replace(target, origin)}
      />
    </>
  );
  return (
    <Dialog narrow title={t("replay.carryOn.title")} close={close} actions={actions}>
      <div class="which-bench">
        <p>{t("replay.carryOn.explanation", { bench: origin.bench })}</p>
        {targets.map((bench) => (
          <div key={bench} class="row">
            <label>
              <input type="radio" name="bench" checked={bench === target} onChange={() => setChosen(bench)} />
              <strong class="sentence">{t("replay.carryOn.bench", { bench })}</strong>
            </label>
            {bench > 0 && <People label={t("replay.carryOn.people")} seats={membersOf(lesson, bench)} />}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
