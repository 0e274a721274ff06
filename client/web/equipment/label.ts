import { disc } from "../base/geometry";
import type { Label } from "../proto/scene_pb";
import { type Kind, LAYER } from "./kind";

export const label: Kind<Label> = {
  noun: () => "equipment.label.noun",
  layer: LAYER.wheel,
  samples: [],
  outline: ({ pose }, { height }) => disc(pose, height),
  ports: () => ({}),
  draw() {},
};
