import { GitBranch, Undo2, X } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { membersOf } from "../classroom/groups";
import { People } from "../classroom/people";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import type { Origin } from "./carrying_on";
import type { ViewerProps } from "./viewer";

const nameOf = (bench: number): string =>
  bench === 0 ? "the demonstration bench" : `group ${bench}’s bench`;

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
        label={`Replace ${nameOf(target)}`}
        onClick={() => carrying.replace(target, origin)}
      />
    </>
  );
  return (
    <Dialog narrow title="Carry on at which bench?" close={close} actions={actions}>
      <div class="which-bench">
        <p>
          This moment of {nameOf(origin.bench)} takes the place of what is there now. Undo brings that back.
        </p>
        {targets.map((bench) => (
          <div key={bench} class="row">
            <label>
              <input type="radio" name="bench" checked={bench === target} onChange={() => setChosen(bench)} />
              <strong class="sentence">{nameOf(bench)}</strong>
            </label>
            {bench > 0 && <People label="At this bench" seats={membersOf(lesson, bench)} />}
          </div>
        ))}
      </div>
    </Dialog>
  );
}

export function ReplacedStrip({ viewer: { lesson, carrying } }: ViewerProps): VNode | null {
  const bench = carrying.replaced.value;
  if (bench !== lesson.bench.value) return null;
  const undo = async (): Promise<void> => {
    if (await lesson.command({ case: "undo", value: {} }))
      lesson.notices.tell(`${nameOf(bench)} is as it was.`);
  };
  return (
    <div class="strip replaced">
      <p class="grow sentence" role="status">
        {nameOf(bench)} now carries on from that moment.
      </p>
      <Button icon={Undo2} label="Undo that" onClick={undo} />
      <Button look="icon" icon={X} label="Keep it" onClick={() => (carrying.replaced.value = undefined)} />
    </div>
  );
}
