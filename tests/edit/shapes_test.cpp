// Plates, tracks and the view from above, in the editor.
#include "bench.hpp"

namespace ropelab {
namespace {

class Shapes : public Bench {
 protected:
  Shapes() { start(Rig().scene); }

  void refuse(const std::string& cause, const std::string& kind) {
    expect_refusal(cause, [&] { edit("place { piece { id: 'it' at { y: 1 } $ } }", kind); });
  }
};

TEST_F(Shapes, APlateThatIsNoShapeIsRefusedByName) {
  refuse("\"it\": its outline crosses or touches itself, on the edges that begin at corner 2 and corner 4",
         "plate { mass: 1 corners {} corners { x: 1 } corners { y: 1 } corners { x: 1 y: 1 } }");
  refuse("in one line", "plate { mass: 1 corners {} corners { x: 1 } corners { x: 2 } }");
  refuse("the number of its corners is 2", "plate { mass: 1 corners {} corners { x: 1 } }");
  refuse("needs a mass", "plate { corners {} corners { x: 1 } corners { y: 1 } }");
  refuse("corners[1].x", "plate { mass: 1 corners {} corners { x: nan } corners { y: 1 } }");
}

TEST_F(Shapes, APlateMayRepeatItsFirstCornerAndHaveSomeInLine) {
  edit(
      "place { piece { id: 'it' at { y: 1 } plate { mass: 3 corners {} corners { x: 0.3 } corners { x: 0.6 } "
      "corners { y: 0.3 } corners {} } } }");
  EXPECT_NEAR(read("it.x"), 0.2, 1e-12);
  EXPECT_NEAR(read("it.inertia"), 3 * (0.36 + 0.09) / 18, 1e-12);
  start(scene_of(world));
  EXPECT_NEAR(read("it.y"), 1.1, 1e-12);
}

TEST_F(Shapes, ATrackThatIsNoPathIsRefusedByName) {
  refuse("the number of sections in its path is 0", "track {}");
  refuse("section 2 of its path needs either a length",
         "track { path { length: 1 } path { length: 1 radius: 1 turn_deg: 9 } }");
  refuse("section 1 of its path needs either a length", "track { path { radius: 1 } }");
  refuse("section 1 of its path must turn", "track { path { radius: 1 turn_deg: 0 } }");
  refuse("track.path[0].length is -1", "track { path { length: -1 } }");
}

TEST_F(Shapes, ATrackTooTightForABallIsRefusedWhicheverChanges) {
  edit("place { piece { id: 'big' at { x: 2 y: 1 } ball { mass: 1 radius: 0.1 } } }");
  refuse("too tight for the ball \"big\"", "track { path { radius: 0.1 turn_deg: 90 } }");
  edit(
      "place { piece { id: 'it' at { y: 1 } track { path { radius: 0.01 turn_deg: -90 } path { radius: 0.2 "
      "turn_deg: 90 } } } }");
  expect_refusal("\"it\": its bend of radius 0.2 m",
                 [&] { type("big", "ball.radius", "ball { radius: 0.3 }"); });
}

TEST_F(Shapes, ADriverCannotBeHookedToTheBoard) {
  start(Rig()
            .add("shaker", 0, 1, "driver { amplitude { x: 0.1 } frequency: 1 }")
            .add("nail", 0, 1, "anchor {}")
            .scene);
  expect_refusal("\"shaker\" moves by itself", [&] { edit("connect { a: 'nail.eye' b: 'shaker.hook' }"); });
}

TEST_F(Shapes, OnlyFromAboveIsThereRoomBelowZero) {
  const std::string placing =
      "place { piece { id: 'puck' at { y: -2 } velocity { y: -1 } ball { mass: 1 } } }";
  expect_refusal("at.y is -2", [&] { edit(placing); });
  edit("settings { view: ABOVE }");
  edit(placing);
  edit("move { piece: 'puck' to { x: 1 y: -3 } }");
  play(1);
  start(scene_of(world));
  EXPECT_NEAR(read("puck.y"), -3 - 1 / (2 * 0.4 * 9.8), 1e-3);
  expect_refusal("\"puck\" would be under the floor", [&] { edit("settings { view: SIDE }"); });
}

TEST_F(Shapes, FromAboveALongerStringMovesItsPuckOutInAnyDirection) {
  Rig rig;
  rig.scene.set_view(proto::Scene::ABOVE);
  start(rig.add("pin", 0, 0, "anchor {}")
            .add("puck", 0, -0.5, "ball { mass: 1 }")
            .rope("cord", "pin.eye", "puck.centre")
            .scene);
  edit("set_length { rope: 'cord' length: 0.8 }");
  EXPECT_NEAR(read("puck.y"), -0.8, 1e-9);
}

}  // namespace
}  // namespace ropelab
