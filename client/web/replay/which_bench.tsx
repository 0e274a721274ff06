import { GitBranch } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { membersOf } from "../model/groups";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { People } from "../widgets/people";
import { type Origin, benchInWords } from "./carrying_on";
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
      <Button label="Cancel" onClick={close} />
      <Button
        look="primary"
        icon={GitBranch}
        label={`Replace ${benchInWords(target)}`}
        onClick={() => carrying.replace(target, origin)}
      />
    </>
  );
  return (
    <Dialog narrow title="Carry on at which bench?" close={close} actions={actions}>
      <div class="which-bench">
        <p>
          This moment of {benchInWords(origin.bench)} takes the place of what is there now. Undo brings that
          back.
        </p>
        {targets.map((bench) => (
          <div key={bench} class="row">
            <label>
              <input type="radio" name="bench" checked={bench === target} onChange={() => setChosen(bench)} />
              <strong class="sentence">{benchInWords(bench)}</strong>
            </label>
            {bench > 0 && <People label="At this bench" seats={membersOf(lesson, bench)} />}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
