import { TURN, disc, polar } from "../base/geometry";
import type { Post } from "../proto/scene_pb";
import { logEnd } from "./details";
import { type Kind, LAYER } from "./kind";

export const post: Kind<Post> = {
  noun: () => "equipment.post.noun",
  layer: LAYER.wheel,
  support: "bar",
  rubs: true,
  samples: [
    {
      group: "supports",
      name: "equipment.post.name",
      add: "equipment.post.add",
      words: "equipment.post.words",
      piece: { kind: { case: "post", value: { radius: 0.05, friction: 0.3 } } },
    },
  ],
  outline: ({ pose }, { radius }) => disc(pose, radius),
  ports: () => ({}),
  draw(pen, { pose }, { radius }) {
    const { steel, steelEdge } = pen.colours;
    logEnd(pen, pose, radius);
    const boltHead = [0, 1, 2, 3, 4, 5].map((corner) => polar(pose, 0.3 * radius, (corner * TURN) / 6));
    pen.polygon(boltHead, steel, steelEdge);
  },
};
