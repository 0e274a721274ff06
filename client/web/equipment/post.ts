import { TURN, disc, polar } from "../base/geometry";
import type { Post } from "../proto/scene_pb";
import { type Kind, LAYER } from "./kind";

export const post: Kind<Post> = {
  noun: () => "equipment.post.noun",
  layer: LAYER.wheel,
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
    const { wood, woodEdge, steel, steelEdge } = pen.colours;
    pen.disc(pose, radius, wood, woodEdge);
    pen.faded(0.35, () => {
      for (const ring of [0.55, 0.78]) pen.disc(pose, ring * radius, undefined, woodEdge, 1);
    });
    const boltHead = [0, 1, 2, 3, 4, 5].map((corner) => polar(pose, 0.3 * radius, (corner * TURN) / 6));
    pen.polygon(boltHead, steel, steelEdge);
  },
};
