import type { VNode } from "preact";
import { t } from "../../base/text";
import { nounOf } from "../../equipment/catalogue";
import { titleOf } from "../../model/part";
import type { Piece } from "../../proto/scene_pb";
import { Choice } from "../../widgets/choice";
import type { BenchSession } from "../bench_session";
import { PartLock } from "../rules/switches";
import { Connections } from "./inspector/connections";
import { Contact } from "./inspector/contact";
import { Motion } from "./inspector/motion";
import { RopeValues } from "./inspector/rope_values";
import { ShapeList } from "./inspector/shape_list";
import { Values } from "./inspector/values";

function nameOf(piece: Piece): string {
  const [title, kind] = [titleOf(piece), nounOf(piece)];
  return title.toLowerCase().includes(kind) ? title : `${title} (${kind})`;
}

export function PartPanel({ bench }: { bench: BenchSession }): VNode {
  const { lesson, selection } = bench;
  const piece = bench.selectedPiece.value;
  const pieces = lesson.live.scene.value?.equipment ?? [];
  return (
    <>
      <Choice
        label={t("board.part.selected")}
        value={piece?.id ?? ""}
        options={[["", t("board.part.nothing")], ...pieces.map((each) => [each.id, nameOf(each)] as const)]}
        choose={(id) => (selection.value = id || undefined)}
      />
      {piece ? (
        <div key={piece.id}>
          <Values lesson={lesson} piece={piece} />
          {bench.all("partSections").map((More, index) => (
            <More key={index} piece={piece} />
          ))}
          <RopeValues lesson={lesson} piece={piece} />
          <ShapeList bench={bench} />
          <Connections lesson={lesson} piece={piece} />
          <Motion lesson={lesson} piece={piece} />
          <Contact lesson={lesson} piece={piece} />
          <PartLock lesson={lesson} id={piece.id} />
        </div>
      ) : (
        <p class="quiet">{t("board.part.hint")}</p>
      )}
    </>
  );
}
