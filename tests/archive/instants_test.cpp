#include <numbers>

#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

using std::numbers::pi;

class QuickEvents : public Archive {
 protected:
  // A block of 1 kg at 1 m/s meets a bumper, whose pad stands out by 4 mm, and is thrown back in 20 ms.
  static constexpr double bump_seconds = 0.02;
  static constexpr double bump_omega = pi / bump_seconds;
  static std::string bump_at(double seconds) {
    return "version: 1 gravity: 0 equipment { id: 'block' at { x: " + std::to_string(-0.054 - seconds) +
           R"( y: 1 } velocity { x: 1 } block { mass: 1 } }
           equipment { id: 'wall' at { x: 0.2 y: 1 } anchor {} }
           connections { a: 'bumper.b' b: 'wall.eye' }
           equipment { id: 'bumper' spring { push_only: true rest_length: 0.2 a_at { y: 1 } stiffness: )" +
           std::to_string(bump_omega * bump_omega) + " } }";
  }

  // A weight of 1 kg swings by 5 cm.
  static std::string swinging(double hertz) {
    return R"(version: 1 gravity: 0 equipment { id: 'hook' at { y: 2 } anchor {} }
           equipment { id: 'load' at { y: 1.45 } weight { mass: 1 } }
           connections { a: 'coil.a' b: 'hook.eye' } connections { a: 'coil.b' b: 'load.centre' }
           equipment { id: 'coil' spring { rest_length: 0.5 stiffness: )" +
           std::to_string(std::pow(2 * pi * hertz, 2)) + " } }";
  }

  std::vector<proto::Frame> watch(Guest& host, const Guest& guest, std::chrono::duration<double> time) {
    std::vector<proto::Frame> frames;
    EXPECT_EQ(refusal(host, "play {}"), "");
    while (guest.frame().step() < time.count() * 240) {
      next_frame();
      frames.push_back(guest.frame());
    }
    return frames;
  }

  static std::vector<proto::Instant> instants_in(const std::vector<proto::Frame>& frames) {
    std::vector<proto::Instant> all;
    for (const proto::Frame& frame : frames) {
      if (frame.instants().empty()) continue;
      EXPECT_EQ(frame.instants().rbegin()->step(), frame.step());
      all.insert(all.end(), frame.instants().begin(), frame.instants().end());
    }
    EXPECT_TRUE(std::ranges::adjacent_find(all, std::greater_equal(), &proto::Instant::step) == all.end());
    return all;
  }

  static double force_in(const proto::Instant& instant) {
    double sum = 0;
    if (instant.readings().pieces().empty()) return sum;
    for (const proto::Force& force : instant.readings().pieces(0).forces()) sum += force.force().x();
    return sum;
  }

  static void expect_bump(const std::vector<proto::Instant>& instants, double start) {
    double impulse = 0;
    std::set<std::uint64_t> steps;
    for (const proto::Instant& instant : instants) {
      steps.insert(instant.step());
      const double phase = bump_omega * std::clamp(instant.step() / 240.0 - start, 0.0, bump_seconds);
      EXPECT_NEAR(instant.states(0).bodies(0).vx(), std::cos(phase), 0.02) << instant.step();
      const double force = -bump_omega * std::sin(phase);
      EXPECT_NEAR(force_in(instant), force, 0.03 * bump_omega) << instant.step();
      const proto::Energy& energy = instant.readings().energy();
      EXPECT_NEAR(energy.kinetic() + energy.spring(), 0.5, 0.01) << instant.step();
      impulse += force_in(instant) / 240;
    }
    // Straight lines between the steps miss this much of a half sine, at most.
    EXPECT_NEAR(impulse, -2, 2 * std::pow(bump_omega / 240, 2) / 12);
    for (auto step = static_cast<int>(start * 240) + 1; step <= std::ceil((start + bump_seconds) * 240);
         ++step)
      EXPECT_TRUE(steps.contains(step)) << step;
    EXPECT_LE(steps.size(), 14);
  }
};

TEST_F(QuickEvents, AnImpactOf20MsShowsItsShapeLiveAndInAReplayWhereverItFallsInAFrame) {
  for (int each = 0; each < 9; ++each) {
    const double start = 0.2013 + 0.0047 * each;
    SCOPED_TRACE(start);
    Guest& host = open(bump_at(start));
    expect_bump(instants_in(watch(host, host, 0.5s)), start);
    pass(1s);
    std::vector<proto::Frame> recorded;
    for (auto& [ms, frame] : replay(host)) recorded.push_back(std::move(frame));
    expect_bump(instants_in(recorded), start);
  }
}

TEST_F(QuickEvents, SoDoesOneOnASoftFace) {
  Guest& host = open(R"(version: 1 gravity: 0
      equipment { id: 'block' at { x: -0.2513 y: 1 } velocity { x: 1 } block { mass: 1 } }
      equipment { id: 'wall' at { y: 1 } angle_deg: 90 table { length: 1 } }
      surfaces { a: 'block' b: 'wall' restitution: 1 stiffness: )" +
                     std::to_string(bump_omega * bump_omega) + " }");
  expect_bump(instants_in(watch(host, host, 0.5s)), 0.2013);
}

TEST_F(QuickEvents, ALongSingleStepKeepsItToo) {
  Guest& host = open(bump_at(0.3013));
  must(host, "single_step { steps: 240 }");
  expect_bump(instants_in({host.frame()}), 0.3013);
}

TEST_F(QuickEvents, AHardImpactIsInOneStepAndTheStepBeforeHasItsMotion) {
  Guest& host = open(R"(version: 1 gravity: 0
      equipment { id: 'one' at { y: 1 } velocity { x: 1 } block { mass: 2 } }
      equipment { id: 'two' at { x: 0.31 y: 1 } block { mass: 2 } } surfaces { a: 'one' b: 'two' restitution: 1 })");
  const auto instants = instants_in(watch(host, host, 0.5s));
  ASSERT_GT(instants.size(), 2);
  EXPECT_EQ(instants[0].step(), 50);
  EXPECT_NEAR(instants[0].states(0).bodies(0).x(), 50.0 / 240, 2e-4);
  EXPECT_NEAR(instants[0].readings().energy().kinetic(), 1, 1e-4);
  for (const proto::Instant& instant : instants)
    EXPECT_NEAR(force_in(instant), instant.step() == 51 ? -2 * 240 : 0, 0.1) << instant.step();
}

TEST_F(QuickEvents, OrdinaryMotionHasNone) {
  for (const std::string& scene : {atwood, gear_train, swinging(1), swinging(3.5)}) {
    Guest& host = open(scene);
    watch(host, host, 0.2s);  // A motor starts with a jerk.
    EXPECT_EQ(instants_in(watch(host, host, 3s)).size(), 0) << scene;
  }
}

TEST_F(QuickEvents, WhatNeverCalmsDownGetsASecondsWorthAndAResetGivesMore) {
  Guest& host = open(swinging(40));
  for (int run = 0; run < 2; ++run) {
    const auto instants = instants_in(watch(host, host, 4s));
    EXPECT_THAT(instants.size(), testing::AllOf(testing::Gt(225), testing::Le(241)));
    must(host, "reset {}");
  }
}

TEST_F(QuickEvents, TellNoSecret) {
  Guest& host = open(bump_at(0.2013) + " rules { hidden: 'block.block.mass' }");
  Guest& ada = student();
  const auto live = instants_in(watch(host, ada, 0.5s));
  must(host, "show_replay { on: true }");
  pass(1s);
  std::vector<proto::Frame> recorded;
  for (auto& [ms, frame] : replay(ada)) recorded.push_back(std::move(frame));
  for (const auto& instants : {live, instants_in(recorded)}) {
    EXPECT_GT(instants.size(), 5);
    for (const proto::Instant& instant : instants) {
      EXPECT_FALSE(instant.readings().has_energy());
      EXPECT_EQ(force_in(instant), 0);
      for (const proto::PieceReadings& piece : instant.readings().pieces()) EXPECT_EQ(piece.hefts_size(), 0);
    }
  }

  Guest& other = open(bump_at(0.2013) + " rules { hidden: 'bumper.force' }");
  EXPECT_EQ(instants_in(watch(other, student(), 0.5s)).size(), 0);
}

}  // namespace
}  // namespace ropelab
