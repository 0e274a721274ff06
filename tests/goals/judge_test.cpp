#include "lessons/judge.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <functional>

#include "base/refusal.hpp"
#include "scene/scene_file.hpp"

namespace ropelab {
namespace {

using Speed = std::function<double(double seconds)>;

proto::Scene with_goals(const std::string& goals) {
  return parse_scene(R"({"equipment": [{"id": "left", "cogwheel": {}}, {"id": "right", "cogwheel": {}},
                                       {"id": "peg", "post": {}}], "goals": [)" +
                     goals + "]}");
}

const proto::Scene two_marked =
    with_goals(R"({"cogwheel": "left", "way": "CW"}, {"cogwheel": "right", "way": "CCW"})");

// The time of the verdict in ten seconds of frames, or never. Speeds are positive the marked way.
double solved_at(const Speed& left, const Speed& right, const proto::Scene& scene = two_marked,
                 double watts = 0) {
  Judge judge;
  double verdict = INFINITY;
  std::map<std::string, double> angles;
  for (int step = 0; step <= 2400; step += 8) {
    proto::Snapshot snapshot;
    *snapshot.mutable_scene() = scene;
    snapshot.set_step(step);
    snapshot.set_work(watts * step / 240);
    for (const auto& [id, omega] : {std::pair("left", -left(step / 240.0)), {"right", right(step / 240.0)}}) {
      proto::PieceState& state = *snapshot.add_pieces();
      state.set_id(id);
      state.add_bodies()->set_omega(omega);
      state.mutable_bodies(0)->set_angle(angles[id] += omega * 8 / 240);
    }
    if (judge.solved(snapshot)) {
      verdict = std::min(verdict, step / 240.0);
    } else {
      EXPECT_EQ(verdict, INFINITY) << "the verdict was taken back";
    }
  }
  return verdict;
}

// As uneven as a hand.
Speed pull(double speed, double from, double to) {
  return [=](double t) { return t > from && t < to ? speed * (1 + 0.1 * std::sin(20 * t)) : 0; };
}

TEST(Judge, WantsBothTimeAndAngle) {
  EXPECT_NEAR(solved_at(pull(10, 1, 3), pull(10, 2, 4)), 2.5, 0.04);
  EXPECT_NEAR(solved_at(pull(10, 1, 9), pull(1, 1, 9)), 1 + M_PI, 0.05);
  EXPECT_EQ(solved_at(pull(50, 1, 1.4), pull(50, 1, 1.4)), INFINITY);
  EXPECT_EQ(solved_at(pull(1, 1, 4), pull(1, 1, 4)), INFINITY);
}

TEST(Judge, WantsAllTheWheelsTheirWayAtOnce) {
  EXPECT_EQ(solved_at(pull(10, 1, 3), pull(-10, 1, 3)), INFINITY);
  EXPECT_EQ(solved_at(pull(10, 1, 3), pull(10, 3, 5)), INFINITY);
  EXPECT_EQ(solved_at(pull(10, 1, 3), pull(10, 1, 3), with_goals("")), INFINITY);
}

TEST(Judge, ForgivesAFalterButAddsUpNoSeparateTugs) {
  const auto tugs = [](double period) {
    return [=](double t) { return pull(10, 0, 0.3)(std::fmod(t, period)); };
  };
  EXPECT_LT(solved_at(tugs(0.5), tugs(0.5)), 1.5);
  EXPECT_EQ(solved_at(tugs(2), tugs(2)), INFINITY);
}

TEST(Judge, KeepsMostOfTheCountThroughANewGrip) {
  proto::Scene scene = two_marked;
  scene.mutable_goals(0)->set_turns(4);
  // Three turns, then a rest in which the wheels turn at that speed, then a turn each second.
  const auto solved_after = [&](double rest, double speed) {
    const Speed hand = [=](double t) { return t > 4 && t < 4 + rest ? speed : pull(2 * M_PI, 1, 10)(t); };
    return solved_at(hand, hand, scene) - 4 - rest;
  };
  // A quarter of a turn sinks away each second, from 0.35 s after the last gain in speed.
  EXPECT_NEAR(solved_after(1.2, 0), 1 + (1.2 - 0.35) / 4, 0.1);
  EXPECT_NEAR(solved_after(1.7, 0), 4, 0.1);
  EXPECT_NEAR(solved_after(0.5, -1), 4, 0.1);
}

TEST(Judge, CountsNoWobbleAndNoCoast) {
  const Speed wobble = [](double t) { return 30 * std::sin(10 * t); };
  const Speed braked = [](double t) { return t > 1 ? 30 - 2 * t : 0; };
  const Speed free = [](double t) { return t > 1 ? 30 : 0; };
  for (const Speed& speed : {wobble, braked, free}) EXPECT_EQ(solved_at(speed, speed), INFINITY);

  proto::Scene with_motor = two_marked;
  with_motor.mutable_equipment(0)->mutable_cogwheel()->mutable_motor();
  EXPECT_NEAR(solved_at(free, pull(10, 5, 7), with_motor), 5.5, 0.04);
}

TEST(Judge, CountsAPullThatEasesOffButNoCoastBesideOtherWork) {
  proto::Scene scene = two_marked;
  scene.mutable_goals(0)->set_turns(2.5);
  // It turns by 10 (1 - cos t), of which only 13.4 rad have come 0.35 s after its greatest speed.
  const Speed smooth = [](double t) { return t < M_PI ? 10 * std::sin(t) : 0; };
  EXPECT_NEAR(solved_at(smooth, smooth, scene, 1), std::acos(1 - M_PI / 2), 0.05);
  EXPECT_EQ(solved_at(smooth, smooth, scene, 0), INFINITY);

  const Speed braked = [](double t) { return t > 1 ? 30 - 2 * t : 0; };
  const Speed free = [](double t) { return t > 1 ? 30 : 0; };
  for (const Speed& coast : {braked, free})
    EXPECT_EQ(solved_at(coast, pull(10, 1, 9), two_marked, 1), INFINITY);
}

TEST(Judge, WantsTheTurnsThatEachGoalAsksFor) {
  proto::Scene scene = two_marked;
  scene.mutable_goals(1)->set_turns(3);
  EXPECT_NEAR(solved_at(pull(10, 1, 9), pull(4, 1, 9), scene), 1 + 6 * M_PI / 4, 0.05);
  EXPECT_EQ(solved_at(pull(10, 1, 9), pull(4, 1, 5), scene), INFINITY);
}

TEST(Judge, GivesEachGoalsShareOfItsTurnsUntilTheWheelsStop) {
  proto::Snapshot snapshot;
  *snapshot.mutable_scene() = with_goals(R"({"cogwheel": "left", "way": "CCW", "turns": 1},
                                            {"cogwheel": "right", "way": "CCW", "turns": 4})");
  snapshot.mutable_scene()->mutable_equipment(0)->mutable_cogwheel()->mutable_motor();
  for (const char* id : {"left", "right"}) {
    proto::PieceState& state = *snapshot.add_pieces();
    state.set_id(id);
    state.add_bodies()->set_omega(M_PI);
  }
  Judge judge;
  for (int step = 0; step <= 240; step += 8) {
    snapshot.set_step(step);
    for (proto::PieceState& state : *snapshot.mutable_pieces())
      state.mutable_bodies(0)->set_angle(M_PI * step / 240);
    EXPECT_FALSE(judge.solved(snapshot));
  }
  EXPECT_NEAR(judge.progress(0, 240), 0.5, 1e-9);
  EXPECT_NEAR(judge.progress(1, 240), 0.125, 1e-9);
  EXPECT_NEAR(judge.progress(0, 240 + 360), 0.5, 1e-9);
  EXPECT_EQ(judge.progress(0, 240 + 368), 0);
}

TEST(Goals, MustNameACogwheelAndAWay) {
  EXPECT_NO_THROW(check_goals(two_marked));
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"({"cogwheel": "lift", "way": "CW"})", R"(goals[0]: "lift" is not a cogwheel of this scene)"},
      {R"({"cogwheel": "peg", "way": "CW"})", R"(goals[0]: "peg" is not a cogwheel of this scene)"},
      {R"({"cogwheel": "left"})", R"(goals[0]: "left" needs a way, CW or CCW)"},
      {R"({"cogwheel": "left", "way": "CW"}, {"cogwheel": "left", "way": "CCW"})",
       R"(goals[1]: "left" has a goal already)"},
      {R"({"cogwheel": "left", "way": "CW", "turns": 0})",
       R"(goals[0]: "left" can be asked for 0.25 to 20 turns)"},
      {R"({"cogwheel": "left", "way": "CW", "turns": 21})",
       R"(goals[0]: "left" can be asked for 0.25 to 20 turns)"},
      {R"({"cogwheel": "left", "way": "CW", "at": {"x": 1e9}})",
       R"(goals[0]: what "left" works must stand on the bench)"},
  };
  for (const auto& refused : cases) {
    EXPECT_THAT([&] { check_goals(with_goals(refused.first)); },
                testing::ThrowsMessage<Refusal>(refused.second));
  }
}

}  // namespace
}  // namespace ropelab
