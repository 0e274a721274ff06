// The server names pieces as a scene's file does, for programs. People know them by their names.
import { t } from "../base/text";
import type { Scene } from "../proto/scene_pb";
import { portInWords, titleIn } from "./part";

const PIECE_IN_FILE = /equipment\[\d+\](?= ")/gi;
const CONNECTION_IN_FILE = /connections\[\d+\]: /gi;
const QUOTED = /"([^".]+)(?:\.([^"]+))?"/g;

/** For the refusal of something that was done to this scene. */
export const inPeoplesWords = (refusal: string, scene: Scene | undefined): string =>
  refusal
    .replace(PIECE_IN_FILE, t("model.part"))
    .replace(CONNECTION_IN_FILE, "")
    .replace(QUOTED, (quoted, id: string, port?: string) => {
      if (!scene?.equipment.some((piece) => piece.id === id)) return quoted;
      return `"${titleIn(scene, id)}${port ? `, ${portInWords(port)}` : ""}"`;
    });
