#include <google/protobuf/util/message_differencer.h>

#include "base/limits.hpp"
#include "lab.hpp"
#include "schema/fields.hpp"

namespace ropelab {
namespace {

using google::protobuf::util::MessageDifferencer;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Snapshots : public Lab {};

TEST_F(Snapshots, InMidDragHoldNoHandNoInternalConstraintAndNoForce) {
  rig.add("beam", 0, 2, "anchor {}")
      .add("bob", 0, 1, "weight { mass: 1 }")
      .rope("cord", "beam.eye", "bob.centre");
  rig.add("cart", 2, 0.04, "cart { mass: 1 }");
  const proto::Scene authored = rig.scene;
  start();
  grab("cord", {0, 1.5});
  grab("cart", {2, 0.04}, 1);
  point({2, 1}, 1);
  drag({0.3, 1.7});
  run(1);
  ASSERT_GT(read("cord.tension_b"), g / 2);
  ASSERT_EQ(world->hands().size(), 2U);

  const proto::Snapshot snapshot = world->capture();
  EXPECT_TRUE(MessageDifferencer::Equals(snapshot.scene(), authored));
  EXPECT_THAT(snapshot.DebugString(),
              testing::Not(testing::ContainsRegex("hand|seat|force|tension|joint|constraint")));
  EXPECT_EQ(rope("cord").route_size(), 2) << "the hand's bend is in the route";
  EXPECT_EQ(snapshot.pieces(3).bodies_size(), 3);

  // With no hand to hold them up, both fall.
  restore();
  EXPECT_THAT(world->hands(), testing::IsEmpty());
  EXPECT_NEAR(read("cord.tension_b"), 0, 1e-9);
  EXPECT_NEAR(slope("bob.vy", 0.05), -g, 1e-6);
  EXPECT_NEAR(slope("cart.vy", 0.05), -g, 1e-3);
}

TEST_F(Snapshots, RestoredHaveTheirInternalConstraintsAgain) {
  rig.add("beam", -0.05, 3, "anchor {}").add("wheel", 0.1, 3, "pulley { radius: 0.05 }");
  rig.add("block", 0, 2, "pulley { radius: 0.05 movable: true }").add("load", 0, 1.9, "weight { mass: 3 }");
  rig.add("effort", 0.15, 2.5, "weight { mass: 2 }").join("block.hook", "load.top");
  rig.rope("cord", "beam.eye", "effort.top",
           "around { wheel: 'block' way: CCW } around { wheel: 'wheel' way: CW }");
  rig.add("cart", 2, 0.04, "velocity { x: 1 } cart { mass: 1 wheel_mass: 0.1 }");
  rig.add("drive", -2, 1, "cogwheel { teeth: 20 motor { rpm: 60 max_torque: 1 } }");
  rig.add("braked", -1.875, 1, "cogwheel { teeth: 30 brake_torque: 0.3 }")
      .join("drive.teeth", "braked.teeth");
  start();
  run(0.2);
  restore();
  const double a = (2 * 2 - 3) * g / (4 * 2 + 3);
  EXPECT_NEAR(read("cord.tension_b"), 2 * (g - 2 * a), 1e-3) << "before any step";
  EXPECT_NEAR(slope("load.vy", 0.5), a, 1e-4);
  EXPECT_NEAR(read("block.y") - read("load.y"), 0.1, 1e-5);
  EXPECT_NEAR(read("cart.y"), 0.04, 1e-5);
  EXPECT_NEAR(read("cart.x"), 2.7, 1e-4);
  EXPECT_NEAR(read("drive.omega"), full_turn, 1e-5);
  EXPECT_NEAR(read("drive.torque"), 0.3 * 20 / 30, 1e-4);
}

TEST_F(Snapshots, KeepTurnCountsAndToothPhaseThroughAHundredRestores) {
  rig.add("small", 0, 1, "omega: 3 cogwheel { teeth: 20 }")
      .add("big", 0.125, 1, "omega: -2 cogwheel { teeth: 30 }");
  rig.join("small.teeth", "big.teeth");
  start();
  run(2.5);
  for (int round = 0; round < 100; ++round) {
    restore();
    ASSERT_NEAR(read("small.angle"), 7.5 + 3 * h * round, 1e-5);
    ASSERT_NEAR(20 * read("small.angle") + 30 * read("big.angle"), 0, 1e-6);
    run(h);
  }
}

TEST_F(Snapshots, OfASwingingChainRunOnLikeTheOriginal) {
  rig.add("beam", 0, 2, "anchor {}");
  std::string above = "beam.eye";
  for (int i = 0; i < 3; ++i) {
    const std::string id = "link" + std::to_string(i);
    const Vec at = Vec{0, 2} + (0.05 + 0.1 * i) * heading(-pi / 6);
    rig.add(id, at.x, at.y, "angle_deg: 60 weight { mass: $ size: 0.1 }", 0.1 * (i + 1))
        .join(above, id + ".top");
    above = id + ".bottom";
  }
  start();
  run(0.7);
  World original = std::move(*world);
  world.emplace(original.capture());
  each_step = [&] {
    original.step();
    for (int i = 1; i <= 3; ++i)
      EXPECT_LT(distance(centre_of(original.capture().pieces(i)), centre_of(world->capture().pieces(i))),
                0.001);
  };
  run(1);
  EXPECT_GT(read("scene.kinetic") + std::abs(read("link2.x")), 0.05);
}

TEST_F(Snapshots, KeepCutsKnotsAndSlack) {
  rig.add("cog", 0, 1, "cogwheel { teeth: 40 brake_torque: 5 }")
      .add("load", -0.05, 0.5, "weight { mass: 1 }");
  rig.rope("cord", "load.top", "", "around { wheel: 'cog' way: CW turns: 1 } b_at { x: 0.8 y: 1 }");
  start();
  ASSERT_EQ(cut({0.5, 0}, {0.5, 2}), 1);
  run(0.2);
  const Line before = shape_line(rope("cord"));
  restore();
  for (const Mark& mark : before)
    EXPECT_LT(distance(place_on(shape_line(rope("cord")), mark.along), mark.at), 1e-3);
  run(1);
  EXPECT_THAT(wraps("cord"), ElementsAre("-cog*"));
  EXPECT_NEAR(read("load.y"), 0.5, 1e-5);
  EXPECT_NEAR(end_b("cord_2").y, 0, 0.005);
}

TEST_F(Snapshots, CarryRulesAndGoalsUnchanged) {
  rig.add("cog", 0, 1, "cogwheel { teeth: 20 }").add("spare", 1, 1, "weight { mass: 1 }");
  rig.rope("cord", "", "", "a_at { x: -1 y: 0.5 } b_at { x: 0 y: 0.5 }");
  const auto puzzle = from_text<proto::Scene>(
      "rules { withheld: TRAY locked: 'cog' hidden: 'spare.weight.mass' } goals { cogwheel: 'cog' way: CW }");
  rig.scene.MergeFrom(puzzle);
  start();
  ASSERT_EQ(cut({-0.5, 0}, {-0.5, 1}), 1);
  remove("spare");
  world->change(world->capture());
  for (const proto::Scene& scene : {world->capture().scene(), world->as_scene()}) {
    proto::Scene kept;
    *kept.mutable_rules() = scene.rules();
    *kept.mutable_goals() = scene.goals();
    EXPECT_TRUE(MessageDifferencer::Equals(kept, puzzle));
  }
}

TEST_F(Snapshots, CanBeRestoredForAsLongAsTheWorldCallsItselfFinite) {
  for (const char* rope : {"", "length: 1", "length: 2"}) {
    SCOPED_TRACE(rope);
    rig.scene.set_gravity(0);
    rig.add("bob", 0, 5, "weight { mass: 1 }").add("twin", 0, 6, "weight { mass: 1 }");
    if (*rope != 0) rig.rope("cord", "bob.centre", "twin.centre", rope);
    start();
    proto::Snapshot flung = world->capture();
    for (const int piece : {0, 1})
      flung.mutable_pieces(piece)->mutable_bodies(0)->set_vx(limits::saved_metres);
    World lost(flung);
    while (lost.finite() && lost.steps() < steps_per_second) {
      ASSERT_NO_THROW(World(lost.capture()));
      lost.step();
    }
    EXPECT_GT(lost.steps(), 1U);
    EXPECT_FALSE(lost.finite());
  }
}

TEST_F(Snapshots, OfARopeThatHasFlownForALessonComeBackAndFlyOn) {
  const double fastest = schema::facts_of(proto::FieldFacts::SPEED).most();
  const double flown = 45 * 60 * fastest;
  rig.scene.set_gravity(0);
  rig.add("bob", 0, 5, "weight { mass: 1 }").add("twin", 0, 6, "weight { mass: 1 }");
  rig.rope("cord", "bob.centre", "twin.centre");
  start();
  proto::Snapshot far = world->capture();
  for (const int piece : {0, 1}) {
    far.mutable_pieces(piece)->mutable_bodies(0)->set_x(flown);
    far.mutable_pieces(piece)->mutable_bodies(0)->set_vx(fastest);
    far.mutable_pieces(2)->mutable_rope()->mutable_route(piece)->set_x(flown);
  }
  world.emplace(far);
  for (int step = 0; step < steps_per_second; ++step) world->step();
  ASSERT_TRUE(world->finite());
  restore();
  EXPECT_NEAR(read("bob.x"), flown + fastest, 1e-5);
  EXPECT_NEAR(rope("cord").route(1).x(), flown + fastest, 1e-5);
}

TEST_F(Snapshots, OfARopeWhoseEndsWereCarriedTogetherComeBack) {
  rig.add("beam", 0, 2, "anchor {}").add("bob", 0, 1, "weight { mass: 1 }");
  rig.rope("cord", "beam.eye", "bob.centre");
  start();
  world->grab(0, "beam", to_proto({0, 2}), true);
  point({0, 1});
  EXPECT_NEAR(read("beam.y"), 1, 1e-9);
  ASSERT_TRUE(world->finite());
  restore();
  EXPECT_NEAR(rope("cord").length(), limits::least_rope_metres, 1e-9);
}

TEST_F(Snapshots, ThatAreBadAreRefusedWithThePlaceAndCauseAndChangeNothing) {
  rig.add("bob", 0, 5, "weight { mass: 1 }");
  start();
  run(0.1);
  const proto::Snapshot good = world->capture();
  const std::vector<std::array<std::string, 3>> cases = {
      {"equipment { id: 'x' block { mass: 1 width: 0 } }", "equipment[1]", "block.width"},
      {"equipment { id: 'x' pulley { radius: -1 } }", "equipment[1]", "pulley.radius"},
      {"equipment { id: 'x' weight { mass: nan } }", "equipment[1]", "weight.mass"},
      {"equipment { id: 'x' at { x: inf } anchor {} }", "equipment[1]", "at"},
      {"equipment { id: 'x' table { length: 1e30 } }", "equipment[1]", "table.length"},
      {"equipment { id: 'bob' anchor {} }", "equipment[1]", "repeated"},
      {"equipment { id: 'x' anchor {} } connections { a: 'x.eye' b: 'bob.ear' }", "connections[0]",
       "bob.ear"},
  };
  for (const auto& [added, where, cause] : cases) {
    proto::Snapshot bad = good;
    bad.mutable_scene()->MergeFrom(from_text<proto::Scene>(added));
    EXPECT_THAT([&] { world->change(bad); },
                testing::ThrowsMessage<Refusal>(AllOf(HasSubstr(where), HasSubstr(cause))));
    EXPECT_TRUE(MessageDifferencer::Equals(world->capture(), good));
  }
  EXPECT_NEAR(slope("bob.vy"), -g, 1e-9);
}

}  // namespace
}  // namespace ropelab
