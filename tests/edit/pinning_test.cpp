// Pins and clamps, points and names, and building with rails, racks and planets.
#include <numbers>

#include "bench.hpp"
#include "edit/locks.hpp"

namespace ropelab {
namespace {

class Pinning : public Bench {
 protected:
  static constexpr double g = 9.8;

  void put(double x, double y, const std::string& kind) {
    edit("place { piece { at { x: $ y: $ } $ } }", x, y, kind);
  }
  void pin(const std::string& a, const std::string& b, double x, double y, bool clamp = false) {
    edit("pin { a: '$' b: '$' at { x: $ y: $ } clamp: $ }", a, b, x, y, clamp);
  }
  static std::string triangle(double base) {
    return "plate { mass: 1 corners {} corners { x: " + std::to_string(base) + " } corners { y: 0.3 } }";
  }
  std::string scene() const { return world.scene().DebugString(); }
};

TEST_F(Pinning, ARodSwingsFromAPinInTheBoardAndIsHeldByAClamp) {
  put(0, 2, "rod { mass: 1 length: 1 }");
  const std::string loose = scene();
  pin("rod1", "", -0.25, 2);
  EXPECT_TRUE(joined("rod1.pinned1", "boardpin1.eye"));
  EXPECT_NEAR(read("rod1.ay"), -g * 0.0625 / (1.0 / 12 + 0.0625), 0.01);
  editor.undo(world, seat);
  EXPECT_EQ(scene(), loose);

  pin("rod1", "", -0.25, 2, true);
  play(1);
  EXPECT_NEAR(read("rod1.angle"), 0, 1e-5);
  EXPECT_NEAR(read("boardpin2.force"), g, 1e-4);
}

TEST_F(Pinning, APinTakesItsPointsWithItWhenItGoes) {
  put(0, 2, "rod { mass: 1 length: 1 }");
  put(0.2, 2, "block { mass: 1 }");
  pin("rod1", "block1", 0.22, 2);
  pin("rod1", "", -0.25, 2);
  edit("remove { pieces: 'block1' }");
  EXPECT_EQ(find("rod1")->points_size(), 1);
  edit("disconnect: 'rod1'");
  EXPECT_EQ(find("rod1")->points_size(), 0);
  EXPECT_EQ(world.scene().equipment_size(), 1);
}

TEST_F(Pinning, APinThatCannotHoldIsRefused) {
  put(0, 2, "rod { mass: 1 length: 1 }");
  put(0.2, 2, "block { mass: 1 }");
  put(0, 1, "rope { length: 1 }");
  expect_refusal("not on \"block1\"", [&] { pin("rod1", "block1", -0.2, 2); });
  expect_refusal("itself", [&] { pin("rod1", "rod1", 0, 2); });
  expect_refusal("\"rope1\" has no rigid body", [&] { pin("rope1", "", 0, 1); });
  expect_refusal("ghost", [&] { pin("ghost", "", 0, 1); });
  expect_refusal("the pin", [&] { pin("rod1", "", NAN, 2); });
  pin("rod1", "block1", 0.22, 2);
  expect_refusal("already pinned", [&] { pin("block1", "rod1", 0.22, 2); });
  pin("rod1", "", -0.3, 2);
  expect_refusal("already pinned", [&] { pin("rod1", "", -0.3, 2); });
}

TEST_F(Pinning, ACrankIsBuiltFromThreePins) {
  put(0, 1, "cogwheel { teeth: 30 motor { rpm: 60 max_torque: 50 } }");
  put(0.15, 1, "rod { length: 0.2 }");
  put(0.25, 1, "weight { mass: 0.2 }");
  put(0.2, 1, "rail { length: 0.3 }");
  pin("rod1", "cogwheel1", 0.052, 1.003);
  pin("rod1", "weight1", 0.247, 1);
  pin("weight1", "rail1", 0.251, 0.998);
  EXPECT_TRUE(joined("rod1.b", "weight1.centre") && joined("weight1.centre", "rail1.slide"));
  play(0.5);
  EXPECT_NEAR(read("weight1.x"), 0.15, 1e-4);

  type("rod1", "rod.length", "rod { length: 0.3 }");
  EXPECT_NEAR(read("cogwheel1.x"), 0, 1e-6);
  play(0.5);
  EXPECT_NEAR(read("weight1.x"), 0.35, 1e-4);
}

TEST_F(Pinning, WhatIsHookedToAPointFollowsIt) {
  put(0, 2, "rod { mass: 1 length: 1 } points { name: 'mark' at { x: 0.2 } }");
  place(0.2, 1.97, "weight { mass: 1 }");
  ASSERT_TRUE(joined("weight1.top", "rod1.mark"));
  const std::string before = scene();
  type("rod1", "points", "points { name: 'mark' at { x: 0.4 } }");
  EXPECT_NEAR(read("weight1.x") - read("rod1.x"), 0.4, 1e-9);
  type("rod1", "points", "points { name: 'spare' } points { name: 'notch' at { x: 0.4 } }");
  EXPECT_TRUE(joined("weight1.top", "rod1.notch"));
  expect_refusal("\"weight1\" is hooked to the point \"notch\"", [&] { type("rod1", "points", ""); });
  editor.undo(world, seat);
  editor.undo(world, seat);
  EXPECT_EQ(scene(), before);
}

TEST_F(Pinning, BadPointsAndNamesAreRefused) {
  put(0, 2, "rod { mass: 1 length: 1 }");
  const auto refused = [&](const std::string& cause, const std::string& field, const std::string& values) {
    expect_refusal(cause, [&] { type("rod1", field, values); });
  };
  refused("points[0] needs a name", "points", "points {}");
  refused("points[0] needs a name", "points", "points { name: 'x.y' }");
  refused("points[0] is named \"centre\"", "points", "points { name: 'centre' }");
  refused("points[1] is named \"p\"", "points", "points { name: 'p' } points { name: 'p' }");
  refused("points[0].at", "points", "points { name: 'p' at { x: inf } }");
  refused("name has more than", "name", "name: '" + std::string(200, 'x') + "'");
  refused("name cannot hold a line break", "name", "name: 'a\\nb'");
  refused("drag.linear", "drag.linear", "drag { linear: -1 }");
  expect_refusal("cannot have points", [&] { put(0, 1, "rope { length: 1 } points { name: 'p' }"); });
}

TEST_F(Pinning, NamesAndDragAreTypedWithoutDisturbingTheRun) {
  put(0, 5, "weight { mass: 1 }");
  play(0.5);
  const double speed = read("weight1.vy");
  type("weight1", "name", "name: 'Left <b>'");
  type("weight1", "drag.linear", "drag { linear: 2 }");
  EXPECT_EQ(read("weight1.vy"), speed);
  EXPECT_EQ(find(edit("duplicate { pieces: 'weight1' }"))->name(), "Left <b> 2");
  for (int count = 0; count < 3; ++count) editor.undo(world, seat);
  EXPECT_TRUE(find("weight1")->name().empty() && !find("weight1")->has_drag());
}

// Its body is at its centre of mass, which moves with a corner, but its points are measured from `at`.
TEST_F(Pinning, APlateStaysOnItsPinWhenACornerMoves) {
  put(0, 2, triangle(0.3));
  pin("plate1", "", 0.05, 2.05);
  const std::string before = scene();
  type("plate1", "plate.corners", triangle(0.6));
  EXPECT_NEAR(read("plate1.x"), 0.2, 1e-9);
  EXPECT_NEAR(read("boardpin1.x"), 0.05, 1e-9);
  play(0.2);
  EXPECT_NEAR(std::hypot(read("plate1.x") - 0.05, read("plate1.y") - 2.05), std::hypot(0.15, 0.05), 1e-6);
  EXPECT_LT(read("plate1.angle"), -0.3);
  expect_refusal("not on \"plate1\"", [&] { pin("plate1", "", 0.5, 2.3); });
  expect_refusal("\"plate1\"",
                 [&] { type("plate1", "plate.corners", "plate { corners {} corners { x: 1 } }"); });
  editor.undo(world, seat);
  EXPECT_EQ(scene(), before);
}

TEST_F(Pinning, ARodStaysPinnedToATrackThatIsReshaped) {
  put(0, 2, "track { path { length: 1 } }");
  put(1, 2, "rod { mass: 1 length: 1 }");
  pin("rod1", "track1", 0.5, 2);
  type("track1", "track.path", "track { path { length: 0.6 } path { radius: 0.3 turn_deg: 90 } }");
  EXPECT_EQ(find("track1")->track().path_size(), 2);
  play(0.3);
  EXPECT_NEAR(std::hypot(read("rod1.a.x") - 0.5, read("rod1.a.y") - 2), 0, 1e-6);
  EXPECT_LT(read("rod1.angle"), -0.3);
}

TEST_F(Pinning, LocksSeeListsNamesAndDrag) {
  const std::vector<std::array<std::string, 3>> changes{
      {"name", "weight { mass: 1 }", "name: 'x'"},
      {"points", "weight { mass: 1 }", "points { name: 'p' }"},
      {"drag", "weight { mass: 1 }", "drag { linear: 1 }"},
      {"plate.corners", triangle(0.3), triangle(0.6)},
      {"track.path", "track { path { length: 1 } }", "track { path { length: 2 } }"}};
  for (const auto& [field, kind, values] : changes) {
    proto::Scene locked = Rig().add("it", 0, 1, kind).scene;
    locked.mutable_rules()->add_locked("it." + field);
    start(locked);
    const edit::Draft before(world.capture());
    type("it", "angle_deg", "angle_deg: 10");
    EXPECT_NO_THROW(check_locks(before, edit::Draft(world.capture())));
    type("it", field, values);
    EXPECT_THROW(check_locks(before, edit::Draft(world.capture())), Refusal) << field;
  }
}

TEST_F(Pinning, APlanetarySetSnapsTogether) {
  start(Rig(0).scene);
  place(0, 1, "cogwheel { teeth: 20 motor { rpm: 60 max_torque: 50 } }");
  place(0.11, 1, "cogwheel { teeth: 20 movable: true }");
  place(0.004, 1.003, "cogwheel { teeth: 60 internal: true brake_torque: 100 }");
  place(0.053, 1.002, "rod { mass: 0.05 length: 0.1 }");
  EXPECT_TRUE(joined("cogwheel3.teeth", "cogwheel2.teeth") && joined("rod1.b", "cogwheel2.axle")) << scene();
  play(0.5);
  EXPECT_NEAR(read("rod1.rpm"), 15, 0.02) << scene();
}

TEST_F(Pinning, ARackSnapsUnderItsPinionAndStaysThereWhenThatGrows) {
  place(0, 1.1, "cogwheel { teeth: 40 motor { rpm: 30 max_torque: 50 } }");
  place(0.1, 0.99, "rack { teeth: 80 mass: 0.5 }");
  EXPECT_NEAR(read("rack1.y"), 1, 1e-9);
  type("cogwheel1", "cogwheel.teeth", "cogwheel { teeth: 60 }");
  EXPECT_NEAR(read("cogwheel1.y") - read("rack1.y"), 0.15, 1e-9);
  play(0.5);
  EXPECT_NEAR(read("rack1.vx"), 0.15 * std::numbers::pi, 1e-4);
}

TEST_F(Pinning, ADriverKeepsItsPhaseThroughARestoreAndANewFrequency) {
  put(0, 1, "driver { amplitude { x: 0.1 } frequency: 1 }");
  play(0.125);
  world = World(world.capture());
  type("driver1", "driver.frequency", "driver { frequency: 0.5 }");
  EXPECT_NEAR(read("driver1.x"), 0.1 * std::sqrt(0.5), 1e-9);
  play(0.25);
  EXPECT_NEAR(read("driver1.x"), 0.1, 1e-7);
  type("driver1", "driver.amplitude", "driver { amplitude { x: 1e-7 } }");
  EXPECT_NEAR(read("driver1.x"), 0, 1e-6);
  play(2);
  EXPECT_FALSE(world.at_rest());
}

}  // namespace
}  // namespace ropelab
