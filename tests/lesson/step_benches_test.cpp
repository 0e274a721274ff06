// A bench belongs to its step.
#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

class StepBenches : public Planned {
 protected:
  // Ada and Bo each have a bench, at the first step.
  void SetUp() override {
    host = &open_plan("steps { setting: GROUPS scene { " + atwood + " } } steps { setting: GROUPS }" +
                      "steps { setting: GROUPS scene { " + gear_train + " } } steps { setting: GROUPS }" +
                      "steps { scene { " + weights_on_the_floor() + " } }");
    must(*host, "form_groups { size: 1 }");
    ada = &student("Ada");
    bo = &student("Bo");
  }

  void crash_and_return() {
    crash();
    host = &teacher();
    ada = &rejoin(*ada);
    bo = &rejoin(*bo);
  }

  static std::vector<std::string> pieces(Guest* guest) { return piece_ids(guest->frame()); }

  Guest *host{}, *ada{}, *bo{};
};

TEST_F(StepBenches, AreFoundAsTheyWereLeftEvenAfterACrash) {
  must(*ada, place_anchor("mine"));
  must(*ada, "single_step { steps: 240 }");
  go(*host, 2);
  EXPECT_THAT(pieces(ada), ElementsAre("first", "middle", "last"));
  must(*ada, "remove { piece: 'last' }");
  go(*host, 4);
  crash_and_return();

  go(*host, 0);
  EXPECT_THAT(pieces(ada), Contains("mine"));
  EXPECT_THAT(pieces(bo), ElementsAre("wheel", "light", "heavy", "cord"));
  EXPECT_NEAR(ada->read("light.vy"), atwood_acceleration, 1e-4);
  must(*ada, "reset {}");
  EXPECT_NEAR(ada->read("light.y"), 9, 1e-9);
  go(*host, 2);
  EXPECT_THAT(pieces(ada), ElementsAre("first", "middle"));
}

TEST_F(StepBenches, GoOnUninterruptedIntoAStepWithoutASceneAndOnATapOfTheirOwn) {
  must(*ada, place_anchor("mine"));
  const std::uint32_t run = ada->frame().run();
  for (const int step : {0, 1, 1}) go(*host, step);
  EXPECT_EQ(ada->frame().run(), run);
  EXPECT_THAT(pieces(ada), Contains("mine"));
  EXPECT_TRUE(ada->undoable().undo());
}

TEST_F(StepBenches, OfAStepWithoutASceneAreNeverAnotherStepsApparatus) {
  must(*ada, place_anchor("mine"));
  go(*host, 3);
  EXPECT_THAT(pieces(ada), ElementsAre("first", "middle", "last"));
  go(*host, 1);
  EXPECT_THAT(pieces(ada), ElementsAre("wheel", "light", "heavy", "cord", "mine"));
}

TEST_F(StepBenches, TakeUpLaterWorkAfterASlipOfNextUnlessTheyWereBuiltOn) {
  go(*host, 1);
  must(*bo, place_anchor("second"));
  go(*host, 0);
  EXPECT_THAT(pieces(bo), Not(Contains("second")));
  must(*ada, place_anchor("later"));
  go(*host, 1);
  EXPECT_THAT(pieces(ada), Contains("later"));
  EXPECT_THAT(pieces(bo), Contains("second"));
}

TEST_F(StepBenches, TakeAChangedSceneOnlyIfNobodyHasBuiltOnThem) {
  must(*ada, place_anchor("mine"));
  edit(*host, [](proto::Plan& plan) { *plan.mutable_steps(0)->mutable_scene() = plan.steps(2).scene(); });
  go(*host, 0);
  EXPECT_THAT(pieces(ada), Contains("mine"));
  EXPECT_THAT(pieces(bo), ElementsAre("first", "middle", "last"));
}

TEST_F(StepBenches, FollowTheirStepWhenItMovesAndStayWhenItGoes) {
  must(*ada, place_anchor("mine"));
  go(*host, 2);
  edit(*host, [](proto::Plan& plan) { plan.mutable_steps()->SwapElements(0, 3); });
  go(*host, 3);
  EXPECT_THAT(pieces(ada), Contains("mine"));
  edit(*host, [](proto::Plan& plan) { plan.mutable_steps()->DeleteSubrange(3, 2); });
  EXPECT_THAT(pieces(ada), ElementsAre("first", "middle", "last"));
  must(*host, "put_benches_back {}");
  EXPECT_THAT(pieces(ada), Contains("mine"));
}

TEST_F(StepBenches, StartAfreshAsAnActionThatCanBeUndoneEvenAfterADoubleClickAndACrash) {
  for (const char* replacing : {"start_afresh {}", "send_scene {}"}) {
    must(*ada, place_anchor(replacing[1] == 't' ? "a" : "b"));
    const auto built = pieces(ada);
    for (int click = 0; click < 2; ++click) must(*host, replacing);
    EXPECT_THAT(pieces(ada), ElementsAre("wheel", "light", "heavy", "cord"));
    go(*host, 2);
    EXPECT_THAT(refusal(*host, "put_benches_back {}"), HasSubstr("No bench has been replaced"));
    go(*host, 0);
    crash_and_return();
    EXPECT_TRUE(host->classroom().can_put_benches_back());
    must(*host, "put_benches_back {}");
    EXPECT_EQ(pieces(ada), built);
  }
}

TEST_F(StepBenches, KeepWhatWasDoneByHandThoughItIsNoPartOfTheSetUp) {
  const std::string cut = "cut { stroke { x: -1 y: 12 } stroke { x: 0 y: 12 } }";
  must(*ada, "single_step { steps: 240 }");
  for (const char* command : {"start_afresh {}", "start_afresh {}", "send_scene {}", "put_benches_back {}"})
    must(*host, command);
  EXPECT_NEAR(ada->read("light.vy"), atwood_acceleration, 1e-4);

  go(*host, 1);
  must(*ada, cut);
  go(*host, 0);
  must(*ada, place_anchor("later"));
  go(*host, 1);
  EXPECT_THAT(pieces(ada), testing::AllOf(testing::SizeIs(5), Not(Contains("later"))));
}

TEST_F(StepBenches, OutlastATimeWithoutGroups) {
  must(*ada, place_anchor("mine"));
  for (const char* command : {"form_groups {}", "form_groups { size: 1 }", "form_groups {}"})
    must(*host, command);
  must(*host, place_anchor("teachers"));
  go(*host, 1);
  EXPECT_THAT(pieces(ada), Contains("mine"));
}

TEST_F(StepBenches, RefuseAnEditThatWasMeantForAnotherStepButNotARow) {
  ada->stalled = true;
  go(*host, 2);
  EXPECT_THAT(refusal(*ada, "bench: 1 " + place_anchor("late")), HasSubstr("changed for another"));
  EXPECT_EQ(refusal(*ada, "bench: 1 change_table { put_row {} }"), "");
  say(*ada, "command { number: 100 bench: 1 play {} }");
  EXPECT_EQ(ada->last_answer().refusal(), "") << "it names no run";
}

TEST_F(StepBenches, OutlastARegrouping) {
  must(*bo, place_anchor("mine"));
  must(*host, "form_groups { size: 2 }");
  go(*host, 2);
  must(*host, "form_groups { size: 1 }");
  EXPECT_THAT(pieces(bo), ElementsAre("first", "middle", "last"));
  go(*host, 0);
  EXPECT_THAT(pieces(bo), Contains("mine"));
}

TEST_F(StepBenches, StayOutOfSightWhenGroupsAreFormedOrSentBackDuringADemonstration) {
  go(*host, 4);
  for (const char* command :
       {"form_groups { size: 2 }", "gather {}", "form_groups {}", "form_groups { size: 1 }"}) {
    must(*host, command);
    EXPECT_EQ(bo->place().bench(), 0) << command;
    EXPECT_FALSE(bo->place().may_touch()) << command;
  }
  must(*host, "gather { bench: 2 }");
  must(*host, "gather {}");
  EXPECT_EQ(bo->place().bench(), 0);
}

TEST_F(Planned, SolvedOutlastsACrashAStepAndAQuickQuestionAndGoesToNoOtherStep) {
  Guest& host =
      open_plan("self_paced: true " + puzzle_step("CCW") + puzzle_step("CW") + "steps { setting: GROUPS }");
  must(host, "form_groups { size: 1 }");
  Guest& ada = student("Ada");
  Guest& bo = student("Bo");
  go(ada, 1);
  for (int frame = 0; frame < 100 && !ada.place().solved(); ++frame) next_frame();
  crash();

  Guest& back = rejoin(ada);
  Guest& other = rejoin(bo);
  Guest& asker = teacher();
  EXPECT_TRUE(back.place().solved());
  const std::string before =
      back.classroom().DebugString() + back.place().DebugString() + other.place().DebugString();
  must(asker, "ask_question { question { text: 'Why?' } }");
  EXPECT_EQ(other.quick_poll().question().text(), "Why?");
  EXPECT_EQ(back.classroom().DebugString() + back.place().DebugString() + other.place().DebugString(),
            before);

  go(back, 0);
  EXPECT_FALSE(back.place().solved());
  go(back, 1);
  EXPECT_TRUE(back.place().solved());
  go(back, 2);
  pass(2s);
  edit(asker, [](proto::Plan& plan) { plan.mutable_steps()->SwapElements(0, 1); });
  EXPECT_THAT(asker.classroom().groups(0).solved(), ElementsAre(0));
}

}  // namespace
}  // namespace ropelab
