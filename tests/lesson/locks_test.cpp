// Locks hold whatever a change leads to, and no set-up is lost by accident.
#include "tests/lesson/ruled_bench.hpp"

namespace ropelab {
namespace {

const std::string loaded_lever = R"(version: 1
    equipment { id: 'bar' at { y: 1 } lever { length: 1 mass: 1 holes: [0.2, 0.4] } }
    equipment { id: 'load' at { x: 0.2 y: 0.98 } weight { mass: 0.1 } }
    connections { a: 'load.top' b: 'bar.hole0' })";

using Locks = RuledBench;

TEST_F(Locks, ACarriedWeightComesOffALockedLever) {
  open(loaded_lever + " rules { locked: 'bar' }");
  Guest& ada = student();
  carry(ada, "load", 0.2);
  EXPECT_EQ(ada.read("bar.x"), 0);
  EXPECT_EQ(scene(ada).connections(0).b(), "bar.hole1");
  must(ada, "undo {}");
  EXPECT_EQ(scene(ada).connections(0).b(), "bar.hole0");
  EXPECT_NEAR(ada.read("load.x"), 0.2, 1e-3);
}

TEST_F(Locks, HoldAgainstChangesToOtherPieces) {
  Guest& host = open(loaded_lever + R"(
      equipment { id: 'nail' at { x: 2 y: 1 } anchor {} }
      equipment { id: 'bob' at { x: 2 y: 0.95 } weight { mass: 1 } }
      rules { locked: ['bar', 'bob'] })");
  Guest& ada = student();
  const std::string before = state();
  for (const std::string& command : std::vector<std::string>{
           "edit { move { piece: 'load' to { x: 1 y: 2 } } }", change("id: 'load' at { y: 2 }", "at.y"),
           "edit { connect { a: 'load.bottom' b: 'nail.eye' } }", "hook { a: 'nail.eye' b: 'bob.top' }"}) {
    EXPECT_THAT(refusal(ada, command), HasSubstr("has locked")) << command;
  }
  EXPECT_EQ(state(), before);

  carry(ada, "nail", 0.01);  // Latching would draw the bob up to it.
  EXPECT_THAT(ada.notice(), HasSubstr("has locked \"bob\""));
  EXPECT_NEAR(ada.read("bob.y"), 0.95, 1e-4);
  must(host, rules("locked: 'bar' withheld: HOOKS"));
  EXPECT_THAT(refusal(ada, grab("load", 0.2, 0.98, true)), HasSubstr("has locked \"bar\""));
}

TEST_F(Locks, ALockedRopeKeepsItsLength) {
  open(atwood + " rules { locked: 'cord.rope.length' }");
  Guest& ada = student();
  carry(ada, "heavy", 0, -1);
  EXPECT_NEAR(ada.read("heavy.y"), 9, 1e-3);
  EXPECT_NEAR(ada.read("light.y"), 10, 1e-3);
  carry(ada, "wheel", 0, 1);
  EXPECT_NEAR(ada.read("wheel.y"), 18, 1e-3);
  EXPECT_THAT(ada.notice(), HasSubstr("has locked \"cord.rope.length\""));
  EXPECT_THAT(refusal(ada, "edit { set_turns { rope: 'cord' wheel: 'wheel' turns: 1 } }"),
              HasSubstr("has locked"));
}

TEST_F(Locks, ARopesLengthStillLowersALockedBob) {
  open(atwood + " rules { locked: ['light', 'heavy'] }");
  Guest& ada = student();
  must(ada, "edit { set_length { rope: 'cord' length: 18 } }");
  EXPECT_LT(ada.read("light.y"), 8.5);
  must(ada, "undo {}");
}

TEST_F(Locks, ALockedLeverThatHasTippedStartsLevelAgain) {
  Guest& host = open(loaded_lever + " rules { locked: 'bar' }");
  Guest& ada = student();
  run(host, 0.3s);
  const double angle = host.read("bar.angle");
  ASSERT_LT(angle, -0.05);
  carry(ada, "load", 0.2 * std::cos(angle), 0.2 * std::sin(angle));
  must(host, "reset {}");
  EXPECT_EQ(host.read("bar.angle"), 0);
  EXPECT_EQ(scene(host).connections(0).b(), "bar.hole1");
  EXPECT_NEAR(host.read("load.x"), 0.4, 0.01);
}

TEST_F(Locks, CarryingOnFromBeforeALockFreesNothing) {
  Guest& host = open(atwood);
  Guest& ada = runner(host);
  run(host, 0.5s);
  must(host, weigh("heavy", 5));
  must(host, rules("locked: 'heavy.weight.mass'"));
  EXPECT_THAT(refusal(ada, "carry_on { ms: 100 }"), HasSubstr("has locked"));
}

using SetUps = RuledBench;

TEST_F(SetUps, OutlastASlipAfterARun) {
  Guest& host = open(atwood);
  Guest& ada = student();
  run(host, 1s);
  const double fallen = host.read("heavy.y");
  carry(ada, "heavy", 0.01, 0.01);
  EXPECT_NEAR(host.read("heavy.y"), fallen, 1e-4);
  EXPECT_FALSE(ada.undoable().undo());
  must(host, "play {}");
  carry(ada, "wheel", 0);
  must(host, "reset {}");
  EXPECT_NEAR(host.read("heavy.y"), 10, 1e-4);
}

TEST_F(SetUps, AreLeftWholeByACutOrAHookBeforePlay) {
  Guest& host = open(atwood);
  const std::string before = state();
  for (const std::string& by_hand :
       {cut_by_heavy, std::string("unhook { connection { a: 'cord.b' b: 'heavy.top' } }")}) {
    must(host, by_hand);
    must(host, "undo {}");
    must(host, "redo {}");
    must(host, "reset {}");
    EXPECT_EQ(state(), before) << by_hand;
  }
  must(host, cut_by_heavy);
  crash();
  Guest& back = teacher();
  must(back, weigh("heavy", 5));
  must(back, "edit { place { piece { at { x: 3 y: 1 } anchor {} } } }");
  must(back, "reset {}");
  EXPECT_THAT(piece_ids(back.frame()), testing::ElementsAre("wheel", "light", "heavy", "cord", "anchor1"));
  EXPECT_EQ(mass(back, "heavy"), 5);
}

TEST_F(SetUps, TheTeacherPutsBackStudentsChanges) {
  Guest& host = open(atwood);
  Guest& ada = student();
  Guest& bo = student("Bo");
  run(host, 1s);
  carry(ada, "heavy", 0.5);
  must(bo, weigh("light", 1));
  must(host, rules("locked: 'light'"));
  EXPECT_THAT(refusal(ada, "undo { students: true }"), HasSubstr("Only the teacher"));
  EXPECT_EQ(ada.undoable().student(), 0U);
  for (Guest* last : {&bo, &ada}) {
    EXPECT_EQ(host.undoable().student(), last->welcome().seat());
    must(host, "undo { students: true }");
  }
  EXPECT_EQ(host.undoable().student(), 0U);
  EXPECT_FALSE(ada.undoable().redo());
  must(host, "reset {}");
  EXPECT_NEAR(host.read("heavy.y"), 10, 1e-4);
  EXPECT_EQ(mass(host, "light"), 2);
  must(host, "redo {}");
  EXPECT_NEAR(host.read("heavy.x"), 0.6, 1e-3);
}

TEST_F(SetUps, UndoBringsBackAReplacedBenchAsItWas) {
  for (const std::string replace :
       {"load_scene { ready_scene: 'gears' }", "carry_on { ms: 300 }", "start_afresh {}"}) {
    SCOPED_TRACE(replace);
    Guest& host = open_plan("steps { title: 'One' setting: TOGETHER scene { " + atwood + " } }");
    Guest& ada = student();
    run(host, 0.5s);
    must(ada, weigh("heavy", 5));
    run(host, 0.5s);
    const proto::Frame was = host.frame();
    must(host, replace);
    if (replace != "carry_on { ms: 300 }") must(host, replace);
    EXPECT_FALSE(ada.undoable().undo());
    run(host, 0.5s);
    must(host, "reset {}");
    run(host, 0.5s);
    must(host, "undo {}");
    EXPECT_EQ(host.frame().step(), was.step());
    EXPECT_NEAR(host.read("heavy.vy"), reading(was, "heavy.vy"), 1e-6);
    must(host, "reset {}");
    EXPECT_NEAR(host.read("heavy.y"), 10, 1e-4);
    EXPECT_EQ(mass(host, "heavy"), 5);
    must(ada, "undo {}");
    EXPECT_EQ(mass(host, "heavy"), 4);
  }
}

TEST_F(SetUps, AStudentsUndoOfCarryingOnLosesNobodysWork) {
  Guest& host = open(atwood);
  Guest& ada = runner(host);
  Guest& bo = student("Bo");
  run(host, 1s);
  const auto step = host.frame().step();
  must(ada, "carry_on { ms: 300 }");
  must(bo, weigh("heavy", 5));
  EXPECT_THAT(refusal(ada, "undo {}"), HasSubstr("somebody else has built"));
  must(bo, "undo {}");
  must(ada, "undo {}");
  EXPECT_EQ(host.frame().step(), step);
}

}  // namespace
}  // namespace ropelab
