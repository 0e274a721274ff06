import assert from "node:assert/strict";
import { test } from "node:test";
import { inPeoplesWords } from "../../client/web/model/refusals";

const SCENE = {
  equipment: [
    { id: "cart1", name: 'Ana’s "rod1" $&' },
    { id: "rod1", name: "Crank" },
    { id: "ball", name: "" },
  ],
};

test("a refusal calls pieces and pins what the page calls them", () => {
  for (const [refusal, shown] of [
    ['equipment[1] "rod1": it is too long', 'part "Crank": it is too long'],
    ['Equipment[2] "ball": it is too big', 'part "ball": it is too big'],
    ['connections[0]: "rod1.pinned2" and "ball.top" are apart', '"Crank, pin 2" and "ball, top" are apart'],
    ['"cart1" is held', '"Ana’s "rod1" $&" is held'],
    [
      "surfaces[0]: kinetic_friction is above static_friction",
      "“Kinetic friction” is above “Static friction”",
    ],
    ['the hub_radius of "rod1" has been changed', 'the “Hub radius” of "Crank" has been changed'],
    ["lever.holes[2] is 1.5 m too far", "“Holes, from the pivot” is 1.5 m too far"],
    ['there is no piece "weight.mass"', 'there is no piece "weight.mass"'],
    ['there is no piece "rod12"', 'there is no piece "rod12"'],
  ])
    assert.equal(inPeoplesWords(refusal, SCENE), shown);
});
