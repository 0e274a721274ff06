import { CopyPlus, RotateCcwSquare, RotateCwSquare, SlidersHorizontal, Trash, Unlink } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { canTurn, isApparatus } from "../../equipment/catalogue";
import { titleOf } from "../../model/part";
import { Trait, is } from "../../model/schema";
import { type Piece, Rules_Tool } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import type { BenchSession } from "../bench_session";
import { may } from "../rules/may";
import { connectionsOf, duplicate, remove, turn, unhook } from "../tools/piece_actions";
import { LoadButton } from "./load_button";
import { WordsField } from "./words_field";
import "./selection_bar.css";

export function SelectionBar({ bench, piece }: { bench: BenchSession; piece: Piece }): VNode {
  const { id } = piece;
  const { lesson } = bench;
  const all = bench.selectedPieces.value;
  const alone = all.length === 1;
  const connected = alone && connectionsOf(lesson.live.scene.value, id).length > 0;
  const mayAll = (tool: Rules_Tool): boolean => all.every((each) => may(lesson, tool, each.id));
  const builder = bench.builder.value;
  return (
    <div
      class={bench.gesture.value ? "selection float away" : "selection float"}
      role="group"
      aria-label={t("board.selection.title")}
    >
      {alone && !isApparatus(piece) && may(lesson, Rules_Tool.VALUES, `${id}.name`) ? (
        <WordsField key={id} bench={bench} piece={piece} />
      ) : (
        <strong dir="auto">
          {alone ? titleOf(piece) : t("board.selection.count", { count: all.length })}
        </strong>
      )}
      {alone && <LoadButton bench={bench} piece={piece} />}
      {alone && (
        <Button
          look="icon"
          icon={SlidersHorizontal}
          label={t("board.selection.values")}
          onClick={() => (bench.panel.value = "part")}
        />
      )}
      {(!alone || canTurn(piece)) && mayAll(Rules_Tool.MOVE) && (
        <div class="turns">
          <Button
            look="icon"
            icon={RotateCcwSquare}
            label={t("board.selection.anticlockwise")}
            repeats
            onClick={() => turn(bench, 1)}
          />
          <Button
            look="icon"
            icon={RotateCwSquare}
            label={t("board.selection.clockwise")}
            repeats
            onClick={() => turn(bench, -1)}
          />
        </div>
      )}
      {connected && may(lesson, Rules_Tool.HOOKS) && (
        <Button
          look="icon"
          icon={Unlink}
          label={is(piece, Trait.CORD) ? t("board.selection.untie") : t("board.selection.unhook")}
          onClick={() => unhook(bench, id)}
        />
      )}
      {may(lesson, Rules_Tool.TRAY) && (
        <Button
          look="icon"
          icon={CopyPlus}
          label={t("board.selection.duplicate")}
          onClick={() => duplicate(bench)}
        />
      )}
      {mayAll(Rules_Tool.TRAY) && (
        <Button look="icon" icon={Trash} label={t("board.selection.delete")} onClick={() => remove(bench)} />
      )}
      {builder && <builder.Menus />}
    </div>
  );
}
