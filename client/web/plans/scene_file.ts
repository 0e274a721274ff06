// A step holds its scene as a message, so here the page reads a scene file itself. The server checks it on saving.
import { type JsonValue, fromJson } from "@bufbuild/protobuf";
import { SceneSchema } from "../proto/scene_pb";
import { Mistake } from "./plan_draft";

/** JSON starts with an ASCII character, so its zero bytes give the encoding away even without a mark. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xfe || first === 0) return "utf-16be";
  return first === 0xff || second === 0 ? "utf-16le" : "utf-8";
}

function textOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new Mistake("its text is neither UTF-8 nor UTF-16; save the file as UTF-8");
  }
}

/** Throws a Mistake that gives the cause. */
export function readScene(bytes: Uint8Array): JsonValue {
  const text = textOf(bytes);
  if (text.trim() === "") throw new Mistake("the file is empty");
  try {
    const json = JSON.parse(text) as JsonValue;
    fromJson(SceneSchema, json);
    return json;
  } catch (error) {
    const cause =
      error instanceof Error
        ? error.message.replace(/^cannot decode \w+ ropelab\.proto\.(\S+) from JSON/, "$1")
        : "";
    throw new Mistake(`it is not a scene file. ${cause}`);
  }
}
