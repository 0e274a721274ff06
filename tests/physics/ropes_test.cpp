// How rope hangs, runs, bends and is cut.
#include "lab.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Ropes : public Lab {
 protected:
  void add_atwood(double left, double right) {
    rig.add("wheel", 0, 3, "pulley { radius: 0.05 }");
    rig.add("left", -0.05, 2, "weight { mass: $ }", left).add("right", 0.05, 2, "weight { mass: $ }", right);
    rig.rope("cord", "left.top", "right.top", "around { wheel: 'wheel' way: CW }");
  }
};

// y = a cosh(x / a) has the length 2 a sinh(span / 2 a).
TEST_F(Ropes, ThatAreSlackHangInACatenary) {
  double worst = 0;
  for (const unsigned passes : {5, 10, 20}) {
    for (const auto& [span, a] : {std::pair(1.0, 2.0), {1.0, 0.25}, {0.3, 0.1}, {4.0, 2.0}}) {
      const double top = a * std::cosh(span / 2 / a);
      rig.scene.set_shape_passes(passes);
      rig.add("west", -span / 2, 2 + top, "anchor {}").add("east", span / 2, 2 + top, "anchor {}");
      rig.rope("cord", "west.eye", "east.eye", "length: $", 2 * a * std::sinh(span / 2 / a));
      start();
      grab("cord", {0, 2 + a});
      drag({span / 4, 2 + top}, 3);
      release();
      for (int second = 0; second < 30 && !world->at_rest(); ++second) run(1);
      EXPECT_TRUE(world->at_rest());
      for (const Mark& mark : shape_line(rope("cord"))) {
        const double from_middle = mark.along - a * std::sinh(span / 2 / a);
        const Vec wanted{a * std::asinh(from_middle / a), 2 + std::hypot(a, from_middle)};
        worst = std::max(worst, distance(mark.at, wanted) / span);
      }
    }
  }
  EXPECT_LT(worst, 0.01);
  RecordProperty("share_of_span", std::to_string(worst));
}

TEST_F(Ropes, GiveTheSameLoadsAtEveryQualityOfShape) {
  std::vector<std::vector<double>> runs;
  for (const unsigned passes : {5, 10, 20}) {
    rig.scene.set_shape_passes(passes);
    add_atwood(1, 1.1);
    rig.add("beam", 1, 3, "anchor {}").add("bob", 1.3, 2.8, "weight { mass: 0.01 }");
    rig.rope("string", "beam.eye", "bob.top", "length: 0.8")
        .rope("tail", "bob.bottom", "", "b_at { x: 2 y: 2 }");
    start();
    std::vector<double>& values = runs.emplace_back();
    each_step = [&] {
      for (const char* name : {"cord.tension_a", "beam.force", "bob.x", "left.y"})
        values.push_back(read(name));
    };
    run(1);
  }
  EXPECT_EQ(runs[0], runs[1]);
  EXPECT_EQ(runs[0], runs[2]);
}

TEST_F(Ropes, StayOnTheirSideOfAThinPeg) {
  for (int offset = 0; offset < 100; ++offset) {
    rig = Rig(0);
    rig.add("peg", 0.05 + 0.000125 * offset, 1, "post { radius: 0.005 }");
    rig.add("holder", 0, 1.3, "anchor {}").add("load", 0, 0.7, "weight { mass: 0.1 }");
    rig.add("tension", 0, 0.7, "puller { force { y: -50 } }").join("tension.hook", "load.centre");
    rig.rope("cord", "holder.eye", "load.centre");
    start();
    grab("load", {0, 0.7});
    drag({0.35, 0.7}, 6);
    run(0.05);
    ASSERT_GT(read("load.x"), 0.2);
    ASSERT_THAT(wraps("cord"), ElementsAre("peg")) << offset;
  }
}

TEST_F(Ropes, BendRoundATablesCorner) {
  rig.add("table", 0, 1, "table { length: 2 }").add("block", -0.5, 1.03, "block { mass: 2 }");
  rig.add("load", 1, 0.7, "weight { mass: 1 }").surface("block", "table");
  rig.rope("cord", "block.right", "load.top");
  start();
  ASSERT_THAT(wraps("cord"), ElementsAre("-table"));
  EXPECT_NEAR(slope("load.vy", 0.3), -g / 3, 0.002);
}

TEST_F(Ropes, CatchATablesCornerAsTheySwingAndLeaveItAgain) {
  rig.add("table", -0.5, 1.5, "table { length: 1 }").add("beam", 0, 2, "anchor {}");
  rig.add("bob", 0.6, 1.2, "weight { mass: 1 }").rope("cord", "beam.eye", "bob.centre");
  start();
  const double energy = read("scene.energy");
  run(0.8);
  EXPECT_THAT(wraps("cord"), testing::Contains("-table"));
  run(0.8);
  EXPECT_THAT(wraps("cord"), IsEmpty());
  EXPECT_NEAR(read("scene.energy"), energy, 0.01 * g * 0.2);
}

TEST_F(Ropes, StopAWeightAtThePulleysGuard) {
  for (const double heavy : {0.02, 1.0, 100.0}) {
    add_atwood(0.01, heavy);
    start();
    each_step = [&] { ASSERT_LT(read("left.y"), 3); };
    run(2);
    EXPECT_NEAR(read("left.y"), 3 - 0.05 - 0.02, 0.001);
    EXPECT_NEAR(read("right.vy"), 0, 1e-4);
    EXPECT_NEAR(read("cord.tension_b"), heavy * g, 1e-3 * heavy * g);
  }
}

TEST_F(Ropes, RunThroughAndDropOffOnceAnEndIsFree) {
  add_atwood(1, 1);
  start();
  unhook("cord.a", "left.top");
  Vec last = shape_line(rope("cord")).front().at;
  double fastest = 0;
  each_step = [&] {
    const Vec end = shape_line(rope("cord")).front().at;
    fastest = std::max(fastest, distance(std::exchange(last, end), end) / h);
  };
  EXPECT_NEAR(slope("right.vy", 0.6), -g, 1e-9);
  run(6);
  EXPECT_LT(fastest, 40) << "the end jumped";
  EXPECT_THAT(wraps("cord"), IsEmpty());
  for (const Mark& mark : shape_line(rope("cord"))) EXPECT_LT(mark.at.y, 0.06);
}

TEST_F(Ropes, AndBeltsAreCutSeveralAtAStrokeAndKeepTheirLengthAndMotion) {
  add_atwood(1, 2);
  rig.add("west", 0.5, 3, "anchor {}").add("east", 1, 3, "anchor {}");
  rig.rope("slack", "west.eye", "east.eye", "length: 1.5");
  rig.add("motor", 2, 3, "cogwheel { teeth: 40 motor { rpm: 60 max_torque: 1 } }");
  rig.add("idler", 2, 2, "pulley { radius: 0.05 }");
  rig.rope("belt", "", "", "loop: true around { wheel: 'motor' way: CW } around { wheel: 'idler' way: CW }");
  start();
  run(0.3);
  const proto::Snapshot before = world->capture();
  const double speed = read("right.vy");

  ASSERT_EQ(cut({-1, 2.6}, {3, 2.6}), 6);
  const proto::Snapshot after = world->capture();
  EXPECT_EQ(after.pieces_size(), before.pieces_size() + 5);
  EXPECT_NEAR(rope_length(after), rope_length(before), 1e-9);
  EXPECT_EQ(read("right.vy"), speed);
  for (const char* id : {"cord", "slack"}) EXPECT_NEAR(end_b(id).y, 2.6, 1e-3) << id;
  EXPECT_NEAR(rope("cord_3").slack(0).vy(0), speed, g * h);
  const proto::Slack belt = rope("belt").slack(0);
  EXPECT_NEAR(std::abs(belt.vy(0)), full_turn * 0.05, 1e-3);
  EXPECT_NEAR(slope("right.vy"), -g, 1e-9);
}

TEST_F(Ropes, MissedByTheKnifeStayWhole) {
  rig.add("west", 0, 3, "anchor {}").add("east", 1, 3, "anchor {}");
  rig.rope("slack", "west.eye", "east.eye", "length: 1.5");
  start();
  EXPECT_EQ(cut({0.5, 3.2}, {0.5, 2.8}), 0) << "that is only its route";
  EXPECT_EQ(cut({0.5, 2.8}, {0.5, 2}), 1);
}

}  // namespace
}  // namespace ropelab
