// The ledger through all that can happen to a bench.
#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

// The block slides to rest within 0.6 s. The motor never stops, so frames stay deltas.
const std::string slide = R"(version: 1
    equipment { id: 'block' at { y: 0.03 } velocity { x: 2 } block { mass: 1 } }
    equipment { id: 'nail' at { x: -1 y: 1 } anchor {} }
    equipment { id: 'cog' at { x: -2 y: 1 } cogwheel { teeth: 20 mass: 0 motor { rpm: 60 max_torque: 5 } } })";
constexpr double sliding_heat = 2;

class Ledger : public Archive {
 protected:
  static void expect_heat(const proto::Frame& frame, double joules) {
    EXPECT_NEAR(reading(frame, "scene.thermal"), joules, 0.01);
    EXPECT_NEAR(frame.snapshot().thermal(), joules, 0.01);
    EXPECT_NEAR(reading(frame, "scene.work"), 0, 0.01);
  }

  static bool shows_ledger(const proto::Frame& frame) {
    const proto::Energy& energy = frame.readings().energy();
    return energy.has_thermal() || energy.has_work() || frame.snapshot().thermal() != 0 ||
           frame.snapshot().work() != 0;
  }
};

TEST_F(Ledger, KeepsTheTotalLevelLiveAndInTheReplay) {
  Guest& host = open(slide, true);
  pass(2s);
  expect_heat(host.frame(), sliding_heat);
  const auto frames = replay(host);
  ASSERT_GT(frames.size(), 50);
  const double start = reading(frames.front().second, "scene.energy");
  for (const auto& [ms, frame] : frames)
    EXPECT_NEAR(reading(frame, "scene.energy") + reading(frame, "scene.thermal"), start, 0.01) << ms;
}

TEST_F(Ledger, TakesInARopeThatBreaksLiveInTheReplayAndAfterARestart) {
  Guest& host = open(R"(version: 1 gravity: 0 rules { hidden: 'cord.rope.breaks_at' }
      equipment { id: 'nail' at { y: 5 } anchor {} }
      equipment { id: 'load' at { x: 0.5 y: 5 } velocity { x: 3 } weight { mass: 1 } }
      equipment { id: 'cord' rope { length: 1 stiffness: 100 breaks_at: 20 } }
      connections { a: 'cord.a' b: 'nail.eye' } connections { a: 'cord.b' b: 'load.centre' })",
                     true);
  Guest& ada = student();
  const auto expect_broken = [](const proto::Frame& frame, double strength) {
    const proto::Scene& scene = frame.snapshot().scene();
    ASSERT_EQ(scene.equipment_size(), 4);
    EXPECT_EQ(scene.equipment(3).rope().breaks_at(), strength);
    if (strength > 0) expect_heat(frame, 20.0 * 20 / (2 * 100));
  };
  pass(2s);
  expect_broken(host.frame(), 20);
  expect_broken(ada.frame(), 0);
  expect_broken(replay(host).back().second, 20);
  expect_broken(replay(ada).back().second, 0);
  crash();
  expect_broken(teacher().frame(), 20);
}

TEST_F(Ledger, GoesOnThroughChangesAndARestart) {
  Guest& host = open(slide, true);
  pass(1s);
  for (const char* command :
       {"edit { change { piece { id: 'block' block { width: 0.2 } } fields: 'block.width' } }", "undo {}",
        "redo {}", "edit { place { piece { at { x: 3 y: 1 } anchor {} } } }", "remove { piece: 'nail' }",
        "still {}", "pause {}"}) {
    must(host, command);
    expect_heat(host.frame(), sliding_heat);
  }
  pass(1.1s);
  crash();
  expect_heat(teacher().frame(), sliding_heat);
}

TEST_F(Ledger, GoesOnFromAMomentOrASaveButStartsAtZeroInEveryNewRun) {
  Guest& host = open(slide, true);
  pass(1.5s);
  must(host, "save_as { name: 'Stopped' }");
  const std::string save = "carry_on { save: " + std::to_string(timeline(host).marks(0).save()) + " }";
  for (const std::string& carry_on : {save, std::string("carry_on { ms: 1000 }")}) {
    for (const char* afresh : {"reset {}", "load_scene { ready_scene: 'atwood' }"}) {
      must(host, carry_on);
      expect_heat(host.frame(), sliding_heat);
      must(host, afresh);
      expect_heat(host.frame(), 0);
    }
  }
  must(host, "carry_on { ms: 1000 }");
  Guest& ada = student();
  must(host, "form_groups { size: 1 }");
  expect_heat(ada.frame(), 0);
}

TEST_F(Ledger, IsHiddenWithAllThatItWouldTell) {
  const std::vector<std::pair<std::string, bool>> rules = {
      {"scene.energy", true},  {"scene.gravity", true},    {"block.block.mass", true},
      {"cog.work", true},      {"cog.torque", true},       {"cog.cogwheel.brake_torque", true},
      {"*.tension", true},     {"scene.hand_force", true}, {"*.spring.stiffness", true},
      {"block.motion", false}, {"scene.surfaces", false},
  };
  for (const auto& [name, hides] : rules) {
    Guest& host = open(std::string(slide).append(" rules { hidden: '").append(name).append("' }"), true);
    Guest& ada = student();
    for (const char* command : {"play {}", "pause {}"}) {
      must(host, command);
      pass(0.7s);
      expect_heat(host.frame(), sliding_heat);
      EXPECT_EQ(shows_ledger(ada.frame()), !hides) << name;
    }
    const auto frames = replay(ada);
    ASSERT_GT(frames.size(), 10);
    for (const auto& [ms, frame] : frames) ASSERT_EQ(shows_ledger(frame), !hides) << name << " at " << ms;
  }
}

}  // namespace
}  // namespace ropelab
