import { LocateFixed, Scan, ZoomIn, ZoomOut } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../base/text";
import { titleOf } from "../model/part";
import { Trait, is } from "../model/schema";
import { said } from "../net/phrases";
import { Button } from "../widgets/button";
import { Toasts } from "../widgets/toasts";
import type { BenchSession } from "./bench_session";
import { SelectionBar } from "./panels/selection_bar";
import { ShapeBar } from "./panels/shape_bar";
import { Warnings } from "./panels/warnings";
import { Driver } from "./tools/driver";
import { listenToKeys } from "./tools/keyboard";
import { listenToPointers } from "./tools/pointers";
import { ZOOM_STEP } from "./view/camera";
import { Stage } from "./view/stage";
import { BenchInWords, StartedByItself } from "./words/offer";
import "./board.css";

function hintFor({ source, tool, keyboardHand }: BenchSession): string | undefined {
  const scene = source.scene.value;
  if (!scene) return t("board.view.waiting");
  const place = source.place.value;
  if (!source.mayTouch.value) return place && said(place.phrase, place.whyNot);
  if (scene.equipment.length === 0 && !tool.value?.Options) return t("board.view.empty");
  if (keyboardHand.value) return t("board.view.keyboardHint");
  return tool.value?.hint();
}

/** For the part that is followed, or else for a selected one that can travel. */
function FollowButton({ bench: { camera, source, selectedPiece } }: { bench: BenchSession }): VNode | null {
  const followed = source.scene.value?.equipment.find(({ id }) => id === camera.follows.value);
  const piece = followed ?? selectedPiece.value;
  if (!piece || !(followed ?? is(piece, Trait.TRAVELS))) return null;
  return (
    <div class="zoom follow float">
      <Button
        look="icon"
        icon={LocateFixed}
        label={t("board.view.follow", { piece: titleOf(piece) })}
        pressed={followed !== undefined}
        onClick={() => camera.follow(followed ? undefined : piece.id)}
      />
    </div>
  );
}

export function Board({ bench }: { bench: BenchSession }): VNode {
  const ref = useRef<HTMLCanvasElement>(null);
  const cards = useRef<HTMLDivElement>(null);
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const stage = new Stage(canvas, bench, cards.current, buttons.current);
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
      <BenchInWords bench={bench} />
      <canvas
        ref={ref}
        id="board"
        tabIndex={0}
        role="application"
        aria-label={t("board.view.bench")}
        aria-describedby="board-keys"
      />
      <p id="board-keys" hidden>
        {t("board.view.keys")}
      </p>
      <ShapeBar bench={bench} />
      <div class="notices">
        <Warnings bench={bench} />
        <StartedByItself bench={bench} />
        <Toasts notices={bench.lesson.notices} />
      </div>
      <div ref={cards} class="cards">
        {bench.all("cards").map((Card, index) => (
          <Card key={index} />
        ))}
      </div>
      <div class="foot">
        <span class="unseen" role="status">
          {selected && t("board.view.selected", { piece: titleOf(selected) })}
        </span>
        {selected && bench.source.mayTouch.value ? (
          <SelectionBar bench={bench} piece={selected} />
        ) : (
          <p class="hint">{hintFor(bench)}</p>
        )}
      </div>
      <FollowButton bench={bench} />
      <div ref={buttons} class="zoom float" role="group" aria-label={t("board.view.title")}>
        <Button
          look="icon"
          icon={ZoomIn}
          label={t("board.view.zoomIn")}
          repeats
          onClick={() => bench.camera.zoom(ZOOM_STEP)}
        />
        <Button
          look="icon"
          icon={ZoomOut}
          label={t("board.view.zoomOut")}
          repeats
          onClick={() => bench.camera.zoom(1 / ZOOM_STEP)}
        />
        <Button look="icon" icon={Scan} label={t("board.view.fit")} onClick={() => bench.fit()} />
      </div>
    </div>
  );
}
