// The schema, for scripts. `npm run generate` compiles it.
import { readFileSync } from "node:fs";
import { createFileRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";

const compiled = readFileSync(new URL("../proto/schema.binpb", import.meta.url));
const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, compiled));

export const described = (name) => registry.get(`ropelab.proto.${name}`);

/** The field of a piece that holds each kind of equipment. */
export const KINDS = described("Piece").oneofs.find(({ name }) => name === "kind").fields;
