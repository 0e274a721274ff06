// Rods, rails, racks, ratchets and planets in people's hands, in snapshots, and wrongly put together.
#include "contraptions.hpp"
#include "lab.hpp"

namespace ropelab {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

class Linkages : public Lab {
 protected:
  void expect_refusal(const std::string& cause) {
    EXPECT_THAT([&] { start(); }, testing::ThrowsMessage<Refusal>(HasSubstr(cause)));
  }
};

TEST_F(Linkages, RunOnLikeTheOriginalOnceRestored) {
  for (int seed = 1; seed <= 4; ++seed) {
    for (const proto::Scene& scene : {Contraptions(seed).engine_room(), Contraptions(seed).ideal_linkage()}) {
      rig.scene = scene;
      start();
      run(0.7);
      World original(scene);
      restore();
      EXPECT_EQ(world->scene().connections_size(), scene.connections_size());
      run(0.5);
      while (original.steps() < world->steps()) original.step();
      const proto::Snapshot wanted = original.capture();
      for (const proto::PieceState& state : wanted.pieces()) {
        if (state.has_rope()) continue;
        EXPECT_LT(distance(centre_of(state), place(state.id())), 1e-4) << state.id() << ", seed " << seed;
      }
    }
  }
}

TEST_F(Linkages, AClampAndARatchetDoNotCreepThroughAHundredRestores) {
  rig.add("hub", 0, 2, "cogwheel { teeth: 40 ratchet: CCW } points { name: 'key' clamp: true }");
  rig.add("beam", 0.5, 2, "rod { mass: 5 length: 1 }").join("beam.a", "hub.key");
  start();
  for (int round = 0; round < 100; ++round) {
    run(2 * h);
    restore();
  }
  EXPECT_NEAR(read("beam.y"), 2, 1e-5);
}

TEST_F(Linkages, AHandLiftsAnArmOnARatchetButCannotPushItDown) {
  rig.add("hub", 0, 2, "cogwheel { teeth: 40 ratchet: CCW } points { name: 'key' clamp: true }");
  rig.add("beam", 0.25, 2, "rod { mass: 0.2 length: 0.5 }").join("beam.a", "hub.key");
  start();
  grab("beam", {0.4, 2});
  circle({0, 2}, 0.125, 0.5);
  run(0.3);
  const double lifted = read("beam.angle");
  EXPECT_NEAR(lifted, pi / 4, 0.05);
  circle({0, 2}, -0.125, 0.5);
  release();
  run(0.5);
  EXPECT_NEAR(read("beam.angle"), lifted, 1e-3);
}

TEST_F(Linkages, AHandCannotPullABeadOffItsRailOrARackOffItsPinion) {
  rig.add("wire", 0, 2, "rail { length: 0.6 }").add("bead", 0, 2, "weight { mass: 0.1 }");
  rig.add("pinion", 0, 1.1, "cogwheel { teeth: 40 }").add("rack", 0, 1, "rack { teeth: 40 mass: 0.2 }");
  rig.join("bead.centre", "wire.slide").join("pinion.teeth", "rack.teeth");
  start();
  grab("bead", {0, 2});
  drag({1, 2.4}, 3);
  grab("rack", {0.1, 0.99}, 1);
  drag({-1, 0.6}, 3, 1);
  run(0.2);
  EXPECT_LT(distance(place("bead"), {0.3, 2}), 1e-5);
  EXPECT_LT(distance(place("rack"), {-0.1 * pi, 1}), 1e-5);
  EXPECT_NEAR(read("pinion.angle"), -pi, 1e-4);
}

TEST_F(Linkages, ALinkOnAnArmThatIsKeyedToAWheelSweepsOverItsHub) {
  rig.add("wheel", 0, 1,
          "cogwheel { teeth: 20 motor { rpm: 60 max_torque: 5 } } points { name: 'key' clamp: true }");
  rig.add("arm", 0.05, 1, "rod { mass: 0.1 length: 0.1 }")
      .add("link", 0.3, 1, "rod { mass: 0.2 length: 0.4 }");
  rig.add("bore", 0.4, 1, "rail { length: 0.4 }");
  rig.join("arm.a", "wheel.key").join("link.a", "arm.b").join("link.b", "bore.slide");
  start();
  run(0.5);
  EXPECT_NEAR(read("link.b.x"), 0.3, 1e-4);
  EXPECT_NEAR(slope("wheel.angle", 2), full_turn, 1e-4);
}

// The wheels turn opposite ways, and the rack that lies under both can go only one.
TEST_F(Linkages, ARackUnderTwoMeshedWheelsIsAJam) {
  rig.add("left", -0.1, 1.1, "cogwheel { teeth: 40 motor { rpm: 30 max_torque: 1 } }");
  rig.add("right", 0.1, 1.1, "cogwheel { teeth: 40 }").add("rack", 0, 1, "rack { teeth: 80 mass: 0.2 }");
  rig.join("left.teeth", "rack.teeth").join("rack.teeth", "right.teeth").join("left.teeth", "right.teeth");
  start();
  run(0.2);
  EXPECT_NEAR(read("rack.x"), 0, 1e-6);
  ASSERT_EQ(world->readings().jams_size(), 1);
  EXPECT_THAT(world->readings().jams(0).conflict(), UnorderedElementsAre("left", "right", "rack"));
  unhook("left.teeth", "right.teeth");
  run(0.2);
  EXPECT_EQ(read("left.jammed"), 0);
  EXPECT_NEAR(read("right.rpm"), 30, 1e-3);
}

TEST_F(Linkages, ARingTurnsWithItsPinionAndIsJammedByTwoThatMesh) {
  rig.add("ring", 0, 1, "cogwheel { teeth: 80 internal: true }");
  rig.add("left", -0.1, 1, "cogwheel { teeth: 40 motor { rpm: 30 max_torque: 1 } }");
  rig.add("right", 0.1, 1, "cogwheel { teeth: 40 }");
  rig.join("left.teeth", "ring.teeth").join("ring.teeth", "right.teeth").join("left.teeth", "right.teeth");
  start();
  run(0.2);
  EXPECT_EQ(read("ring.jammed"), 1);
  unhook("left.teeth", "right.teeth");
  run(0.2);
  EXPECT_EQ(read("ring.jammed"), 0);
  EXPECT_NEAR(read("ring.rpm"), 15, 1e-3);
}

TEST_F(Linkages, ThatDoNotFitAreRefused) {
  const auto mesh = [&](const std::string& one, const std::string& two, double rise) {
    rig.add("one", 0, 1, one).add("two", 0, 1 + rise, two).join("one.teeth", "two.teeth");
  };
  mesh("rack { teeth: 40 }", "rack { teeth: 40 }", 0);
  expect_refusal(R"("one.teeth" and "two.teeth" do not fit: a rack meshes with a plain cogwheel)");
  mesh("cogwheel { teeth: 20 internal: true }", "cogwheel { teeth: 40 }", 0.05);
  expect_refusal("a ring with one that has fewer teeth");
  mesh("rack { teeth: 40 }", "cogwheel { teeth: 40 }", -0.1);
  expect_refusal("on the side of its teeth");
  mesh("cogwheel { teeth: 60 internal: true }", "cogwheel { teeth: 20 movable: true }", 0.2);
  expect_refusal("with their axles 0.1 m apart, not 0.2 m");
  rig.add("one", 0, 1, "rail { length: 1 }")
      .add("two", 0, 1, "rail { length: 1 }")
      .join("one.slide", "two.slide");
  expect_refusal("nor another rail can run on a rail");
  rig.add("wire", 0, 1, "rail { length: 1 }")
      .add("bead", 0.7, 1, "weight { mass: 1 }")
      .join("bead.centre", "wire.slide");
  expect_refusal(R"("bead.centre" and "wire.slide" are 0.2 m apart)");
}

}  // namespace
}  // namespace ropelab
