// Each guard, set off on purpose, and what it must still keep.
#include "lab.hpp"
#include "tests/support/guard_watch.hpp"

namespace ropelab {
namespace {

using testing::Contains;

class Guards : public Lab {
 protected:
  double balance() const { return read("scene.energy") + read("scene.thermal") - read("scene.work"); }

  GuardWatch guards;
};

TEST_F(Guards, MendLiftsABlockOutOfTheFloorAndGivesItNoSpeed) {
  rig.add("box", 0, 0.02, "block { mass: 0.05 }");
  start();
  each_step = [&] { EXPECT_NEAR(read("box.vy"), 0, 1e-4); };
  run(0.2);
  EXPECT_THAT(guards.fired(), testing::ElementsAre("mend"));
  EXPECT_NEAR(read("box.y"), 0.03, 1e-5);
  EXPECT_NEAR(read("scene.work"), 0.05 * g * 0.01, 1e-5);
}

TEST_F(Guards, HasteEndsAStepWithTooManyBounces) {
  rig = Rig(0);
  rig.add("west", -0.0502, 1, "angle_deg: -90 table { length: 1 }")
      .add("east", 0.0502, 1, "angle_deg: 90 table { length: 1 }");
  for (int i = 0; i < 12; ++i) {
    const std::string id = "box" + std::to_string(i);
    rig.add(id, 0, 0.6 + 0.062 * i, "velocity { x: $ } block { mass: 1 }", 4 + 0.3 * i);
    rig.surface("west", id, 0, 0, 1).surface("east", id, 0, 0, 1);
  }
  start();
  const double before = balance();
  run(0.05);
  EXPECT_THAT(guards.fired(), Contains("haste"));
  EXPECT_NEAR(balance(), before, 0.005 * before);
  EXPECT_NEAR(read("box0.x"), 0, 0.0003);
}

TEST_F(Guards, CollapseEndsABlowThatWouldPassToAndFroForEver) {
  rig = Rig(0);
  rig.add("west", -0.05, 1, "angle_deg: -90 table { length: 1 }")
      .add("east", 0.05, 1, "angle_deg: 90 table { length: 1 }");
  rig.add("box", 0, 1, "velocity { x: 2 } block { mass: 1 }")
      .surface("west", "box", 0, 0, 1)
      .surface("east", "box", 0, 0, 1);
  start();
  run(h);
  EXPECT_THAT(guards.fired(), Contains("collapse"));
  EXPECT_NEAR(read("box.vx"), 0, 1e-5);
  EXPECT_NEAR(read("scene.thermal"), 2, 1e-5);
}

TEST_F(Guards, AuditAndStallHoldALongChainOfGramsThatWhirlsATonne) {
  constexpr int links = 150;
  rig.add("w0", 0, 10, "anchor {}");
  for (int i = 1; i <= links; ++i) {
    const std::string id = "w" + std::to_string(i);
    rig.add(id, 0.01 * i - 0.005, 10, "angle_deg: 90 velocity { y: $ } weight { mass: $ size: 0.01 }",
            i == links ? 100 : 0, i == links ? 1000 : 0.001);
    rig.join("w" + std::to_string(i - 1) + (i == 1 ? ".eye" : ".bottom"), id + ".top");
  }
  world.emplace(rig.scene);
  const double before = balance();
  while (world->steps() < 2UL * steps_per_second && std::ranges::count(guards.fired(), "stall") == 0)
    world->step();
  EXPECT_THAT(guards.fired(), testing::IsSupersetOf({"audit", "stall"}));
  EXPECT_LT(distance(place("w150"), {0, 10}), 0.01 * links + 0.003);
  EXPECT_GE(read("scene.thermal"), 0);
  EXPECT_NEAR(balance(), before, 0.005 * before);
}

TEST_F(Guards, DartSlowsAMasslessPulleyThatIsFlungWithNoLoad) {
  rig.add("wheel", 0, 2, "velocity { x: 90 } pulley { radius: 0.05 movable: true }");
  start();
  run(0.05);
  EXPECT_THAT(guards.fired(), testing::ElementsAre("dart"));
  EXPECT_LT(read("wheel.vx"), 11);
  EXPECT_EQ(read("scene.thermal"), 0);
}

TEST_F(Guards, CrushLetsAThousandWeightsOnOneSpotSpreadOut) {
  for (int i = 0; i < 1000; ++i) rig.add("w" + std::to_string(i), 0, 0.02, "weight { mass: 1 }");
  world.emplace(rig.scene);
  for (int step = 0; step < 4; ++step) world->step();
  EXPECT_THAT(guards.fired(), Contains("crush"));
  EXPECT_GT(read("scene.gravitational"), 1000 * g * 0.02);
  EXPECT_LT(read("scene.kinetic"), 1000 * std::pow(4 * g * h, 2) / 2) << "none is faster than a free fall";
  engine::Bounds spread;
  const proto::Snapshot snapshot = world->capture();
  for (const proto::PieceState& weight : snapshot.pieces()) spread.include(centre_of(weight));
  EXPECT_GT(distance(spread.low, spread.high), 0.08);
  EXPECT_LT(distance(spread.low, spread.high), 1) << "none is flung";
}

TEST_F(Guards, WhipLaysATailThatIsSnatchedRoundAPost) {
  rig.add("post", 0, 2, "post { radius: 0.02 }").add("tug", 0.02, 1.5, "puller { velocity { y: -60 } }");
  rig.rope("cord", "", "tug.hook", "a_at { x: -0.02 y: 0.2 } around { wheel: 'post' way: CW }");
  world.emplace(rig.scene);
  const double length = rope("cord").length();
  for (int step = 0; step < 5; ++step) world->step();
  EXPECT_THAT(guards.fired(), Contains("whip"));
  EXPECT_EQ(rope("cord").length(), length);
  EXPECT_NEAR(read("tug.y"), 1.5 - 60 * 5 * h, 1e-6);
}

}  // namespace
}  // namespace ropelab
