// Winding ropes round cogwheels, and the jams that can follow.
#include "lab.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr double hub = 0.05;
constexpr Vec axle{0, 1.5};

class Knots : public Lab {
 protected:
  void add_train(double brake = 0) {
    rig.add("cog", axle.x, axle.y, "cogwheel { teeth: 40 mass: 0.4 brake_torque: $ }", brake);
    rig.add("next", 0, 1.75, "cogwheel { teeth: 60 hub_radius: 0.02 }").join("cog.teeth", "next.teeth");
  }

  // Takes end b from wherever it lies to below the hub, and then round that.
  void wind(double turns, double speed) {
    grab("cord", end_b("cord"));
    drag({0, 0.2}, 2);
    drag(axle + Vec{0, -0.12}, 2);
    circle(axle, turns, speed);
  }
};

TEST_F(Knots, WoundByHandTurnATrainEitherWayAndACutLoadFallsFreely) {
  add_train(0.3);
  rig.add("load", 0, 0.02, "weight { mass: 0.5 }").rope("cord", "load.top", "", "b_at { x: 2.2 y: 0.04 }");
  start();
  for (const int way : {1, -1}) {
    wind(2 * way, 1);
    ASSERT_THAT(wraps("cord"), ElementsAre(way > 0 ? "cog*" : "-cog*"));
    drag(axle + Vec{0.6 * way, -0.2});
    run(1);
    const double angle = read("cog.angle"), height = read("load.y");
    ASSERT_GT(height, 0.1);
    drag(axle + Vec{0.9 * way, -0.2});
    run(1);
    const double risen = read("load.y") - height;
    EXPECT_NEAR(risen, 0.3, 0.03);
    EXPECT_NEAR(read("cog.angle") - angle, way * risen / hub, 0.1 * risen / hub)
        << "the load swings a little";
    EXPECT_NEAR(read("next.angle"), -read("cog.angle") * 40 / 60, 1e-6);
    if (way < 0) break;

    drag(axle + Vec{0, -0.12});
    circle(axle, -2 * way);
    drag({0.5, 0.1});
    release();
    run(1);
    ASSERT_THAT(wraps("cord"), IsEmpty());
  }
  double impulse = 0;
  each_step = [&] { impulse += read("cord.tension_a") * h; };
  run(1);
  each_step = {};
  ASSERT_NEAR(impulse, 0.5 * g, 0.02 * g) << "over a second, since the load swings";
  ASSERT_EQ(cut(place("load") + Vec{-0.05, 0.1}, place("load") + Vec{0.05, 0.1}), 1);
  EXPECT_EQ(read("cord.tension_a"), 0);
  EXPECT_NEAR(slope("load.vy", 0.2), -g, 1e-9);
}

// No load holds the other end, so the turns are as loose as a hand leaves them.
TEST_F(Knots, GripALooseRopeAtAnySpeedOfWinding) {
  for (const double speed : {0.3, 1.0, 3.0}) {
    for (const int way : {1, -1}) {
      SCOPED_TRACE(testing::Message() << speed << " m/s, way " << way);
      add_train();
      rig.rope("cord", "", "", "a_at { x: -3.5 y: 0 } b_at { x: 0 y: 0 }");
      start();
      wind(1.75 * way, speed);
      ASSERT_THAT(wraps("cord"), ElementsAre(way > 0 ? "cog*" : "-cog*"));
      const double angle = read("cog.angle");
      drag(axle + Vec{-0.8 * way, 0});
      EXPECT_GT(way * (read("cog.angle") - angle), 0.3 / hub);
    }
  }
}

TEST_F(Knots, TakeHoldOfTheirOwnTurnWhenTheRopePassesTheirHubTwice) {
  for (const double speed : {0.5, 1.0, 2.0, 4.0}) {
    SCOPED_TRACE(testing::Message() << speed << " m/s");
    add_train(1);
    rig.add("peg", -0.4, axle.y, "post { radius: 0.07 }");
    rig.rope("cord", "", "",
             "a_at { x: -0.05 y: 0.3 } b_at { x: 0.12 y: 1.45 } around { wheel: 'cog' way: CW } "
             "around { wheel: 'peg' way: CW } around { wheel: 'cog' way: CCW }");
    start();
    grab("cord", end_b("cord"));
    circle(axle, 1.25, speed);
    EXPECT_THAT(wraps("cord"), ElementsAre("-cog", "-peg", "cog*"));
  }
}

TEST_F(Knots, KeepTheRimToTheRopeWhenThePullStartsStopsOrReverses) {
  add_train();
  rig.add("load", -hub, 0.7, "weight { mass: 0.3 }").add("handle", hub, 0.9, "weight { mass: 0.1 }");
  rig.rope("cord", "load.top", "handle.top", "around { wheel: 'cog' way: CW turns: 1 }");
  start();
  // A mark on the cord, where it lies on the hub, must turn with the hub.
  const auto mark = [&] {
    const proto::Bend bend = rope("cord").route(1);
    return bend.along() + hub * (bend.arrive() - pi - read("cog.angle"));
  };
  const double start_mark = mark();
  each_step = [&] { ASSERT_NEAR(std::remainder(mark() - start_mark, full_turn * hub), 0, 1e-6); };
  grab("handle", {hub, 0.9});
  for (const double height : {0.6, 1.1, 0.7, 1.2, 0.5}) {
    drag({hub, height}, 10);
    run(1.5);
    const double pulled = 0.9 - read("handle.y");
    EXPECT_NEAR(-hub * read("cog.angle"), pulled, 0.01 * std::abs(pulled));
  }
}

TEST_F(Knots, HoldWithNoTensionInTheTailAndLetGoBelowATurn) {
  add_train(50);
  rig.add("load", -hub, 1, "weight { mass: 2 }");
  rig.rope("cord", "load.top", "", "around { wheel: 'cog' way: CW turns: 1 } b_at { x: 0.05 y: 1.1 }");
  start();
  run(1);
  EXPECT_NEAR(read("load.y"), 1, 1e-6);
  EXPECT_NEAR(read("cord.tension_a"), 2 * g, 1e-3);
  EXPECT_EQ(read("cord.tension_b"), 0);

  grab("cord", end_b("cord"));
  drag(axle + Vec{0.1, 0});
  circle(axle, 0.6);
  ASSERT_THAT(wraps("cord"), ElementsAre("-cog"));
  release();
  EXPECT_NEAR(slope("load.vy"), -g, 1e-6);
}

TEST_F(Knots, AreNotNeededForSlackRopeToTurnAnIdleWheel) {
  for (const double brake : {0.0, 0.02}) {
    rig.add("cog", axle.x, axle.y, "cogwheel { teeth: 40 mass: 0.01 brake_torque: $ }", brake);
    rig.rope("cord", "", "",
             "a_at { x: -0.05 y: 0.2 } around { wheel: 'cog' way: CW } b_at { x: 0.05 y: 0.5 }");
    start();
    grab("cord", end_b("cord"));
    drag({hub, 0.45}, 0.1);
    const auto tail_height = [&] { return shape_line(rope("cord")).front().at.y; };
    const double angle = read("cog.angle"), height = tail_height();
    drag({hub, 0.35}, 0.1);
    const double slid = tail_height() - height;
    ASSERT_GT(slid, 0.09);
    // A 10 g/m cord is too light to move a wheel that anything holds.
    EXPECT_NEAR(hub * (angle - read("cog.angle")), brake == 0 ? slid : 0, brake == 0 ? 0.05 * slid : 1e-6);
  }
}

class Jams : public Lab {
 protected:
  // Three in a ring, with a load wound on one; and a motor that has nothing to do with them.
  void SetUp() override {
    const std::string cog = "cogwheel { teeth: 40 }";
    rig.add("a", 0, 2, cog).add("b", 0.2, 2, cog).add("c", 0.1, 2 + 0.1 * std::sqrt(3), cog);
    rig.add("follower", 0.4, 2, cog).join("a.teeth", "b.teeth").join("b.teeth", "follower.teeth");
    rig.add("load", -hub, 1.5, "weight { mass: 1 }");
    rig.rope("cord", "load.top", "a.rim", "around { wheel: 'a' way: CW turns: 5 }");
    rig.add("apart", 2, 2, "cogwheel { teeth: 20 motor { rpm: 60 max_torque: 1 } }");
  }

  void expect_stopped() {
    each_step = [&] {
      for (const char* name : {"a.omega", "follower.omega", "load.vy"})
        ASSERT_NEAR(read(name), 0, 1e-5) << name;
    };
    run(1);
    each_step = {};
    EXPECT_EQ(read("follower.jammed"), 1);
    EXPECT_EQ(read("apart.jammed"), 0);
    EXPECT_NEAR(read("apart.omega"), full_turn, 1e-6);
    EXPECT_NEAR(read("cord.tension_a"), g, 1e-3);
  }

  // Each disc counts as I / hub^2 = 0.2 kg.
  void expect_free(int discs) {
    EXPECT_THAT(world->readings().jams(), IsEmpty());
    EXPECT_NEAR(slope("load.vy"), -g / (1 + 0.2 * discs), 0.01);
  }
};

TEST_F(Jams, OfAnOddRingAreNamedAndFreedByRemovingAWheel) {
  rig.join("a.teeth", "c.teeth").join("b.teeth", "c.teeth");
  start();
  expect_stopped();
  EXPECT_THAT(world->readings().jams(0).conflict(), UnorderedElementsAre("a", "b", "c"));
  remove("c");
  expect_free(3);
}

// Both ends of "tie" are drawn in as the load sinks.
TEST_F(Jams, OfOpposedKnotsAreNamedAndFreedByTheKnife) {
  rig.rope("tie", "b.rim", "follower.rim",
           "around { wheel: 'b' way: CCW turns: 2 } around { wheel: 'follower' way: CCW turns: 2 }");
  start();
  expect_stopped();
  EXPECT_THAT(world->readings().jams(0).conflict(), UnorderedElementsAre("b", "follower", "tie"));
  ASSERT_EQ(cut({0.3, 1.8}, {0.3, 2.1}), 1);
  expect_free(3);
}

TEST_F(Jams, AreNotOpposedForcesOfWhichTheStrongerWins) {
  rig.add("other", 0.4 + hub, 1.5, "weight { mass: 3 }");
  rig.rope("second", "other.top", "follower.rim", "around { wheel: 'follower' way: CCW turns: 5 }");
  start();
  EXPECT_NEAR(slope("load.vy"), (3 - 1) * g / (3 + 1 + 0.2 * 3), 1e-4);
  EXPECT_THAT(world->readings().jams(), IsEmpty());
}

}  // namespace
}  // namespace ropelab
