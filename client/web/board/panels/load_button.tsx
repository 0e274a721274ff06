import { CircleDot } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { kindOf, portsOf } from "../../equipment/catalogue";
import { partsOf, tiedTo } from "../../model/part";
import { type Piece, Rules_Tool } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import type { BenchSession } from "../bench_session";
import { may } from "../rules/may";

/** For a piece that fires things, while it is empty. */
export function LoadButton({ bench, piece }: { bench: BenchSession; piece: Piece }): VNode | null {
  const { lesson } = bench;
  const { ammunition } = kindOf(piece);
  const scene = lesson.live.scene.value;
  if (!ammunition || !scene || tiedTo(scene, `${piece.id}.${ammunition.port}`)) return null;
  if (!may(lesson, Rules_Tool.TRAY) || !may(lesson, Rules_Tool.HOOKS)) return null;
  const load = (): unknown => {
    // The picture runs a little behind, and may not have a piece that has just been added.
    const frame = lesson.live.frame.peek();
    const part = frame && partsOf(frame.snapshot, frame.scene).find(({ id }) => id === piece.id);
    const at = part && portsOf(part)[ammunition.port];
    const shot = at && { ...ammunition.piece, at: { x: at.x, y: at.y } };
    return shot && lesson.edit({ case: "place", value: { piece: shot, snap: true } });
  };
  return <Button look="primary" icon={CircleDot} label={t(ammunition.load)} onClick={load} />;
}
