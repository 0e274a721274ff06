import { useComputed } from "@preact/signals";
import { Scan, TriangleAlert, WifiOff, ZoomIn, ZoomOut } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Lesson } from "../model/lesson";
import type { Jam } from "../proto/readings_pb";
import { Driver } from "../tools/driver";
import { listenToKeys } from "../tools/keyboard";
import { listenToPointers } from "../tools/pointers";
import { ZOOM_STEP } from "../view/camera";
import { Stage } from "../view/stage";
import { Button } from "../widgets/button";
import { Icon } from "../widgets/icon";
import { Toasts } from "../widgets/toasts";
import type { Workbench } from "../workbench";
import { SelectionBar } from "./selection_bar";
import { WaitingWork } from "./waiting_work";

const inWords = (ids: readonly string[]): string =>
  ids.length > 1 ? `${ids.slice(0, -1).join(", ")} and ${ids.slice(-1).join("")}` : ids.join("");

const describe = ({ conflict }: Jam): string =>
  `Jammed: ${inWords(conflict)} would have to turn both ways at once. Cut, unhook or remove one of them.`;

function Warnings({ lesson }: { lesson: Lesson }): VNode {
  // As text, so that only a change in the jams renders anything.
  const jams = useComputed(() => lesson.calmFrame.value?.readings.jams.map(describe).join(" ")).value;
  return (
    <div role="status">
      {!lesson.online.value && (
        <div class="banner refusal">
          <Icon of={WifiOff} />
          <p>The connection is lost. Reconnecting… Your seat and the bench are kept.</p>
        </div>
      )}
      <WaitingWork lesson={lesson} />
      {jams && (
        <div class="banner refusal">
          <Icon of={TriangleAlert} />
          <p>{jams}</p>
        </div>
      )}
    </div>
  );
}

function hintFor({ lesson, tool, keyboardHand }: Workbench): string | undefined {
  const scene = lesson.scene.value;
  if (!scene) return "Waiting for the bench…";
  if (!lesson.mayTouch.value) return lesson.place.value?.whyNot;
  if (scene.equipment.length === 0)
    return "The bench is empty. Open Add, and drag equipment here from the tray.";
  if (keyboardHand.value)
    return "Arrows move your hand. N goes to the next part. Space takes hold and lets go.";
  return tool.value?.hint;
}

export function Board({ bench }: { bench: Workbench }): VNode {
  const ref = useRef<HTMLCanvasElement>(null);
  const cards = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const stage = new Stage(canvas, bench, cards.current);
    const driver = new Driver(bench);
    listenToPointers(canvas, bench, driver);
    listenToKeys(canvas, bench, driver);
    // A canvas has no elements to inspect, so this is how browser tests see what is drawn.
    Object.assign(canvas, { bench });
    return () => {
      stage.close();
      driver.close();
    };
  }, [bench]);

  const selected = bench.selectedPiece.value;
  const Cover = bench.cover.value;
  return (
    <div class={Cover ? "board covered" : "board"}>
      {Cover && (
        <div class="cover">
          <Cover bench={bench} />
        </div>
      )}
      <canvas
        ref={ref}
        id="board"
        tabIndex={0}
        role="application"
        aria-label="The bench"
        aria-describedby="board-keys"
      />
      <p id="board-keys" hidden>
        Arrows move your hand. N goes to the next part. Space takes hold and lets go. Enter shows the part’s
        values.
      </p>
      <div class="notices">
        <Warnings lesson={bench.lesson} />
        <Toasts notices={bench.lesson.notices} />
      </div>
      <div ref={cards} class="cards">
        {bench.all("cards").map((Card, index) => (
          <Card key={index} />
        ))}
      </div>
      <div class="foot">
        <span class="unseen" role="status">
          {selected && `${selected.id} is selected`}
        </span>
        {selected && bench.lesson.mayTouch.value ? (
          <SelectionBar bench={bench} piece={selected} />
        ) : (
          <p class="hint">{hintFor(bench)}</p>
        )}
      </div>
      <div class="zoom float" role="group" aria-label="View">
        <Button
          look="icon"
          icon={ZoomIn}
          label="Zoom in"
          repeats
          onClick={() => bench.camera.zoom(ZOOM_STEP)}
        />
        <Button
          look="icon"
          icon={ZoomOut}
          label="Zoom out"
          repeats
          onClick={() => bench.camera.zoom(1 / ZOOM_STEP)}
        />
        <Button look="icon" icon={Scan} label="Fit everything in view" onClick={() => bench.fit()} />
      </div>
    </div>
  );
}
