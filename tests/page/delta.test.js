import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromBinary, toJson } from "@bufbuild/protobuf";
import { DELTA_FORMAT, DeltaReader } from "../../client/web/net/delta";
import { ChunkSchema, FrameSchema } from "../../client/web/proto/messages_pb";

// Each frame as the server sent it is followed by what the C++ client made of it.
const framesOf = (format) =>
  fromBinary(ChunkSchema, readFileSync(`tests/sync/delta_format_${format}.bin`)).frames;

/** To the precision of a float, which is what C++ keeps a cord's points in. */
const rounded = (frame) =>
  JSON.stringify(
    toJson(FrameSchema, frame),
    (_, value) => (typeof value === "number" ? Math.fround(value) : value),
    1,
  );

test("deltas of every format decode as they do in C++, one after another", () => {
  const reader = new DeltaReader();
  for (const frames of [1, 2, DELTA_FORMAT, 1].map(framesOf)) {
    assert.equal(frames.filter((frame) => frame.state.case === "delta").length, 15);
    for (let i = 0; i < frames.length; i += 2) {
      assert.equal(rounded(reader.expand(frames[i])), rounded(frames[i + 1]));
    }
  }
});

test("a delta out of turn is an error", () => {
  const frames = framesOf(DELTA_FORMAT);
  const reader = new DeltaReader();
  reader.expand(frames[0]);
  assert.throws(() => reader.expand(frames[4]), /never came/);
});
