// An export or a typed value changes nothing else.
#include "bench.hpp"
#include "scene/scene_file.hpp"

namespace ropelab {
namespace {

class SideEffects : public Bench {
 protected:
  void start_winch(int rpm, int turns, const std::string& rope = "") {
    start(from_text<proto::Scene>(R"(
        equipment { id: 'drum' at { y: 3 } cogwheel { teeth: 40 motor { rpm: $ max_torque: 50 } } }
        equipment { id: 'load' at { x: 0.05 y: 1.5 } weight { mass: 1 } }
        equipment { id: 'cord' rope { around { wheel: 'drum' way: CW turns: $ } $ } }
        connections { a: 'cord.a' b: 'drum.rim' } connections { a: 'cord.b' b: 'load.top' })",
                                  rpm, turns, rope));
  }

  void start_lever() {
    start(from_text<proto::Scene>(R"(
        equipment { id: 'bar' at { y: 1 } lever { length: 1 mass: 1 holes: [-0.2, 0.2] } }
        equipment { id: 'left' at { x: -0.2 y: 0.98 } weight { mass: 1 } }
        equipment { id: 'right' at { x: 0.2 y: 0.5 } weight { mass: 1 } }
        equipment { id: 'cord' rope {} }
        connections { a: 'left.top' b: 'bar.hole0' }
        connections { a: 'bar.hole1' b: 'cord.a' } connections { a: 'cord.b' b: 'right.top' })"));
  }

  void expect_whole_export() const {
    const proto::Snapshot now = world.capture();
    const proto::Snapshot opened = World(parse_scene(print_scene(scene_of(world)))).capture();
    for (int i = 0; i < now.pieces_size(); ++i) {
      const proto::PieceState& was = now.pieces(i);
      const proto::PieceState& is = opened.pieces(i);
      EXPECT_NEAR(is.rope().length(), was.rope().length(), 1e-3) << was.id();
      ASSERT_EQ(is.rope().route_size(), was.rope().route_size()) << was.id();
      for (int k = 0; k < was.rope().route_size(); ++k)
        EXPECT_NEAR(is.rope().route(k).sweep(), was.rope().route(k).sweep(), 1e-2) << was.id();
      if (was.bodies().empty()) continue;
      EXPECT_NEAR(is.bodies(0).x(), was.bodies(0).x(), 1e-3) << was.id();
      EXPECT_NEAR(is.bodies(0).y(), was.bodies(0).y(), 1e-3) << was.id();
      EXPECT_NEAR(is.bodies(0).vy(), was.bodies(0).vy(), 1e-3) << was.id();
    }
  }
};

TEST_F(SideEffects, AWinchIsExportedWithAllItsRope) {
  for (const int rpm : {30, -30}) {
    for (const std::string rope : {"", "length: 4"}) {
      start_winch(rpm, 1, rope);
      for (int moment = 0; moment < 12; ++moment) {
        SCOPED_TRACE(testing::Message() << rpm << " rpm, " << rope << " at " << moment);
        play(0.3);
        expect_whole_export();
      }
    }
  }
}

TEST_F(SideEffects, EveryReadySceneIsExportedAsItIsNow) {
  for (const ReadyScene& ready : ready_scenes()) {
    SCOPED_TRACE(ready.id);
    start(ready.scene);
    play(0.7);
    expect_whole_export();
  }
}

TEST_F(SideEffects, ALengthThatLeavesOutPartOfATurnStillOpens) {
  start_winch(0, 1);
  const double whole_turns = length("cord");
  start_winch(0, 1, "a_at { x: -0.05 y: 3 } length: " + std::to_string(whole_turns + 0.01));
  EXPECT_NEAR(length("cord"), whole_turns + 0.01, 1e-5);
}

TEST_F(SideEffects, AValueTypedOnAWinchLeavesItsRope) {
  start_winch(30, 1);
  play(0.9);
  const double before = length("cord");
  type("load", "weight.size", "weight { size: 0.04 }");
  EXPECT_NEAR(length("cord"), before, 1e-3);
  edit("set_length { rope: 'cord' length: 2 }");
  EXPECT_NEAR(length("cord"), 2, 1e-3);
}

TEST_F(SideEffects, WhatHangsOnALeverStaysInItsHole) {
  start_lever();
  for (const std::string holes : {"-0.4, -0.2, 0.1, 0.2", "0.2, -0.2", "-0.2, 0, 0.2"}) {
    type("bar", "lever.holes", "lever { holes: [" + holes + "] }");
    EXPECT_NEAR(read("left.x"), -0.2, 1e-6) << holes;
    EXPECT_NEAR(length("cord"), 0.48, 1e-6) << holes;
  }
  EXPECT_TRUE(joined("bar.hole2", "cord.a"));
  editor.undo(world, seat);
  EXPECT_TRUE(joined("bar.hole0", "cord.a") && joined("bar.hole1", "left.top"));

  expect_refusal("\"left\" is in a hole that would go",
                 [&] { type("bar", "lever.holes", "lever { holes: 0.2 }"); });
  type("bar", "lever.holes", "lever { holes: [0.2, -0.3] }");
  EXPECT_NEAR(read("left.x"), -0.3, 1e-6);
}

}  // namespace
}  // namespace ropelab
