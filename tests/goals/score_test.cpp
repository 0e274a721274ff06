// What a run of a puzzle scores, and what is kept of that.
#include "lessons/score.hpp"

#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

proto::Score scoring(double rope, std::uint32_t cuts) {
  proto::Score score;
  score.set_rope(rope);
  score.set_cuts(cuts);
  return score;
}

TEST(Scorer, AddsUpEachHandsPathWithRopeAndNoTremor) {
  const auto scene =
      from_text<proto::Scene>("equipment { id: 'rope' rope {} } equipment { id: 'w' weight {} }");
  Scorer scorer;
  const auto show = [&](const std::map<std::string, std::complex<double>>& grips) {
    proto::Frame frame;
    for (const auto& [piece, at] : grips) {
      proto::Hand& hand = *frame.add_hands();
      hand.set_seat(piece.size());
      hand.set_piece(piece);
      hand.mutable_grip()->set_x(at.real());
      hand.mutable_grip()->set_y(at.imag());
    }
    scorer.follow(frame.hands(), scene);
  };
  for (int frame = 0; frame < 1000; ++frame) show({{"rope", 0.5 + 0.009 * (frame % 2)}, {"w", frame}});
  EXPECT_EQ(scorer.score().rope(), 0);
  for (int degrees = 0; degrees <= 360; ++degrees) show({{"rope", std::polar(0.5, degrees * M_PI / 180)}});
  show({});
  EXPECT_NEAR(scorer.score().rope(), M_PI, 0.011);

  // Tugs that are each as small as a tremor count when the hand lets go. Its way to the next hold does not.
  for (int tug = 0; tug < 100; ++tug) {
    show({{"rope", tug}});
    show({{"rope", tug + 0.01}});
    scorer.let_go(4);
  }
  EXPECT_NEAR(scorer.score().rope(), M_PI + 1, 0.011);
}

TEST(Scores, AreBetterForMeetingMoreOfTheParThenByCutsThenByRope) {
  const proto::Score par = scoring(3, 2);
  const std::vector ranked = {scoring(2, 1), scoring(3, 1), scoring(1, 2),
                              scoring(4, 0), scoring(1, 3), scoring(4, 3)};
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    EXPECT_EQ(within_par(ranked[i], par), i < 3);
    for (std::size_t j = 0; j < ranked.size(); ++j) EXPECT_EQ(is_better(ranked[i], ranked[j], par), i < j);
  }
}

// Its motor solves it in five seconds. The rope on the floor is only there to be used.
class Scored : public Archive {
 protected:
  Scored() {
    const std::string step = "steps { title: 'Wait' setting: GROUPS scene { " + gear_train +
                             " equipment { id: 'rope' rope { a_at { x: 1 y: 0.01 } b_at { x: 3 y: 0.01 } } }"
                             " goals { cogwheel: 'middle' way: CW turns: 5 } par { rope: 2 cuts: 1 } } }";
    host = &open_plan("self_paced: true " + step + step);
    ada = &student();
  }

  void lift_rope(double metres) {
    must(*ada, grab("rope", 1, 0.01));
    for (int part = 1; part <= 15; ++part) {
      point(*ada, 1, 0.01 + metres * part / 15);
      next_frame();
    }
    pass(0.3s);
    must(*ada, "release {}");
  }
  void cut_rope() { must(*ada, "cut { stroke { x: 2.7 y: 0.3 } stroke { x: 2.7 y: -0.1 } }"); }
  void come_back_after_a_crash() {
    crash();
    ada = &rejoin(*ada);
    host = &teacher();
  }
  const proto::Attempt& attempt() const { return ada->frame().attempt(); }
  proto::Score best(int step) const { return ada->classroom().groups(0).best().at(step); }

  Guest* host;
  Guest* ada;
};

TEST_F(Scored, LiveAndInTheRecordingUntilItIsSolved) {
  lift_rope(0.5);
  cut_rope();
  EXPECT_NEAR(attempt().score().rope(), 0.5, 0.03);
  EXPECT_EQ(attempt().score().cuts(), 1);
  EXPECT_NEAR(attempt().progress(0), ada->frame().step() / 240.0 / 5, 0.02);
  EXPECT_FALSE(attempt().solved());
  pass(5s);
  const std::string solved = attempt().DebugString();
  EXPECT_TRUE(attempt().solved());
  EXPECT_EQ(attempt().progress(0), 1);
  lift_rope(1);
  EXPECT_EQ(attempt().DebugString(), solved);

  pass(2s);
  const auto frames = replay(*host, 1);
  EXPECT_EQ(frames.back().second.attempt().DebugString(), solved);
  EXPECT_TRUE(std::ranges::any_of(frames, [](const auto& each) {
    return each.second.attempt().progress_size() == 1 &&
           std::abs(each.second.attempt().progress(0) - 0.5) < 0.01;
  }));
}

TEST_F(Scored, OnlyAResetTakesBackWhatWasUsed) {
  lift_rope(0.5);
  cut_rope();
  const std::string used = attempt().score().DebugString();
  must(*ada, "undo {}");
  must(*ada, "go_to_step { step: 1 }");
  EXPECT_EQ(attempt().score().DebugString(), "");
  must(*ada, "go_to_step { step: 0 }");
  EXPECT_EQ(attempt().score().DebugString(), used);
  come_back_after_a_crash();
  EXPECT_EQ(attempt().score().DebugString(), used);
  must(*ada, "reset {}");
  EXPECT_EQ(attempt().score().DebugString(), "");

  lift_rope(0.5);
  pass(1.2s);
  come_back_after_a_crash();
  EXPECT_NEAR(attempt().score().rope(), 0.5, 0.03);
}

TEST_F(Scored, TheBestIsKeptThroughACrashAnEditOfThePlanAndAnExport) {
  for (const auto& [lifted, least] : {std::pair(0.6, 0.6), {0.3, 0.3}, {0.5, 0.3}}) {
    must(*ada, "reset {}");
    lift_rope(lifted);
    pass(5s);
    EXPECT_NEAR(best(0).rope(), least, 0.03);
  }
  const std::string kept = best(0).DebugString();
  come_back_after_a_crash();
  EXPECT_EQ(best(0).DebugString(), kept);
  EXPECT_EQ(ada->plan().steps(1).scene().par().rope(), 2);
  EXPECT_EQ(ada->plan().steps(1).scene().equipment_size(), 0);

  const proto::Answer plan = must(*host, "read_plan {}");
  proto::Command swap;
  *swap.mutable_change_plan()->mutable_plan() = plan.plan();
  swap.mutable_change_plan()->mutable_plan()->mutable_steps()->SwapElements(0, 1);
  swap.mutable_change_plan()->set_revision(plan.revision());
  EXPECT_EQ(ask(*host, swap).refusal(), "");
  next_frame();
  EXPECT_EQ(best(1).DebugString(), kept);
  EXPECT_EQ(ada->classroom().groups(0).best_size(), 1);

  code = import(desk(), exported()).code();
  EXPECT_EQ(teacher().classroom().groups(0).best().at(1).DebugString(), kept);
}

}  // namespace
}  // namespace ropelab
