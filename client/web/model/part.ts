import type { Pose } from "../base/geometry";
import { nameInOwnLanguage } from "../base/library_text";
import { t } from "../base/text";
import type { Piece, Scene } from "../proto/scene_pb";
import type { Snapshot } from "../proto/snapshot_pb";
import { type Cord, cordOf } from "./cord";

/** A piece of equipment, where it is at one instant. */
export interface Part {
  readonly id: string;
  readonly piece: Piece;
  /** Of the main body. */
  readonly pose: Pose;
  readonly bodies: readonly Pose[];
  readonly cord?: Cord;
}

export function partOf(piece: Piece, bodies: readonly Pose[] = [], cord?: Cord): Part {
  const pose = bodies[0] ?? {
    x: piece.at?.x ?? 0,
    y: piece.at?.y ?? 0,
    angle: (piece.angleDeg * Math.PI) / 180,
  };
  return { id: piece.id, piece, pose, bodies, cord };
}

export function partsOf(snapshot: Snapshot, scene: Scene | undefined = snapshot.scene): Part[] {
  return (scene?.equipment ?? []).map((piece, index) => {
    const state = snapshot.pieces[index];
    return partOf(piece, state?.bodies, state?.rope && cordOf(state.rope));
  });
}

/** What people call a piece. It is somebody's text. */
export const titleOf = ({ id, name }: Piece): string => nameInOwnLanguage(name || id);

/** The same by its id, which stands for itself if the scene has no such piece. */
export const titleIn = (scene: Scene | undefined, id: string): string =>
  nameInOwnLanguage(scene?.equipment.find((piece) => piece.id === id && piece.name)?.name ?? id);

/** The piece in a "piece.port". */
export const pieceOfPort = (port: string): string => port.slice(0, port.lastIndexOf("."));
export const nameOfPort = (port: string): string => port.slice(port.lastIndexOf(".") + 1);

/** A port's name as people see it. The points that pins make are numbered by the server. */
export function portInWords(name: string): string {
  const number = /^pinned(\d+)$/.exec(name)?.[1];
  return number ? t("model.pin", { number }) : nameInOwnLanguage(name);
}

/** The piece on a port, if there is one. */
export function tiedTo({ connections }: Scene, port: string): string | undefined {
  const link = connections.find(({ a, b }) => a === port || b === port);
  return link && pieceOfPort(link.a === port ? link.b : link.a);
}
