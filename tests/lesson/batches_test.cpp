// Who gets each frame at once, and who three at a time.
#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

class Batches : public Classroom {
 protected:
  Batches() { pass(2.1s); }

  int sends_in_a_second(Guest& guest) {
    const int frames = guest.frames();
    const int sends = guest.sends;
    pass(1s);
    EXPECT_EQ(guest.frames() - frames, 30);
    return guest.sends - sends;
  }

  Guest& host = open(gear_train, true);
  Guest& ada = student();
};

TEST_F(Batches, AWatcherGetsEveryFrameInAThirdOfTheSends) {
  EXPECT_EQ(sends_in_a_second(ada), 10);
  for (int frame = 0; frame < 30; ++frame) {
    next_frame();
    EXPECT_LE(ada.held, 2);
  }
}

TEST_F(Batches, EndForTwoSecondsWithAPointerOrACommand) {
  for (const bool pointing : {true, false}) {
    if (pointing) {
      point(ada, 3, 3);
    } else {
      ask(ada, "release {}");
    }
    EXPECT_EQ(sends_in_a_second(ada), 30);
    EXPECT_EQ(sends_in_a_second(host), 10);
    pass(0.1s);
    EXPECT_EQ(sends_in_a_second(ada), 10);
  }
}

TEST_F(Batches, AreNotForAHandThatHoldsStill) {
  const std::string wheel = piece_ids(ada.frame()).front();
  must(ada, grab(wheel, ada.read(wheel + ".x"), ada.read(wheel + ".y")));
  pass(2.5s);
  say(ada, "ping {}");
  EXPECT_EQ(sends_in_a_second(ada), 30);
}

TEST_F(Batches, AreNotForAProgramThatReadsNoDeltas) {
  Guest& program = connect(code);
  say(program, "hello { protocol: 1 nickname: 'Engine' }");
  pass(2.1s);
  EXPECT_EQ(sends_in_a_second(program), 30);
}

TEST_F(Batches, NeverHoldTheFrameInWhichMotionStops) {
  for (int phase = 0; phase < 3; ++phase) {
    must(host, "play {}");
    pass(Ticks(12));
    must(host, "pause {}");
    EXPECT_FALSE(ada.frame().playing());
    EXPECT_EQ(ada.held, 0);
  }
}

}  // namespace
}  // namespace ropelab
