// A step holds its scene as a message, so here the page reads a scene file itself. The server checks it on saving.
import { type JsonValue, fromJson } from "@bufbuild/protobuf";
import { analyse } from "chardet";
import { SceneSchema } from "../proto/scene_pb";
import { Mistake } from "./plan_draft";

function textOf(bytes: Uint8Array): string {
  // As on the server, a legacy encoding is refused and never guessed at.
  const encoding = analyse(bytes).find(({ name }) => /^UTF-(8|16)/.test(name));
  try {
    return new TextDecoder(encoding?.name, { fatal: true }).decode(bytes);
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
