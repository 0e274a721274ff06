#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

using Benches = Classroom;

TEST_F(Benches, PlayInRealTimeAtThirtyFramesASecond) {
  Guest& host = open(atwood, true);
  EXPECT_EQ(host.frame().step(), 0);
  const auto first_ms = host.frame().sent_ms();
  pass(2s);
  EXPECT_EQ(host.frames(), 1 + 60);
  EXPECT_EQ(host.frame().step(), 480);
  EXPECT_EQ(host.frame().sent_ms() - first_ms, 2000);
  EXPECT_NEAR(host.read("light.vy"), 2 * atwood_acceleration, 1e-3);
}

TEST_F(Benches, MakeUpForALateTickButNotForALongSleep) {
  Guest& host = open(atwood, true);
  now += 200ms;
  pass(0.8s);
  EXPECT_EQ(host.frame().step(), 240);
  now += 1h;
  next_frame();
  EXPECT_LE(host.frame().step(), 240 + 128);
}

TEST_F(Benches, WaitWhileNobodyWatches) {
  Guest& host = open(atwood, true);
  pass(1s);
  shard->disconnect(host.session);
  pass(5s);
  EXPECT_EQ(student().frame().step(), 240);
}

TEST_F(Benches, AtRestSendOnlyTheirClock) {
  Guest& host = open(weights_on_the_floor(), true);
  pass(5s);
  const int frames = host.frames();
  const std::size_t bytes = host.bytes;
  const auto step = host.frame().step();
  pass(10s);
  EXPECT_EQ(host.frames() - frames, 10);
  EXPECT_LT(host.bytes - bytes, 300);
  EXPECT_EQ(host.frame().step() - step, 2400);
  EXPECT_EQ(host.frame().snapshot().step(), host.frame().step());
}

TEST_F(Benches, PausedKeepAProxyAwake) {
  Guest& host = open(atwood);
  pass(70s);
  EXPECT_EQ(host.frames(), 1 + 70);
  EXPECT_FALSE(host.closed);
}

TEST_F(Benches, ShowEverybodysPointer) {
  Guest& host = open(atwood);
  Guest& ada = student();
  point(ada, 1, 2);
  next_frame();
  ASSERT_EQ(host.frame().hands_size(), 1);
  EXPECT_EQ(host.frame().hands(0).seat(), ada.welcome().seat());
  EXPECT_NEAR(host.frame().hands(0).target().y(), 2, 1e-3);
  say(ada, "pointer {}");
  next_frame();
  EXPECT_EQ(host.frame().hands_size(), 0);
}

TEST_F(Benches, SaveNoHandInMidDrag) {
  Guest& host = open(weights_on_the_floor(), true);
  must(host, grab("w0", 0, 0.02));
  point(host, 0, 3);
  pass(2s);
  must(host, "pause {}");
  pass(1s);
  ASSERT_NEAR(host.frame().hands(0).force().y(), 9.81, 0.05);
  const std::string broadcast = state();

  database_thread.reset();
  proto::Snapshot saved;
  ASSERT_TRUE(saved.ParseFromString(Database(folder.path()).load_lesson(code)->benches.at(0).snapshot));
  EXPECT_EQ(saved.DebugString(), broadcast);
  EXPECT_THAT(broadcast, testing::Not(testing::ContainsRegex("hand|seat|force|tension|joint|constraint")));
  EXPECT_EQ(saved.scene().connections_size(), 0);

  crash();
  Guest& back = teacher();
  must(back, "single_step { steps: 120 }");
  EXPECT_NEAR(back.read("w0.vy"), -9.81 / 2, 0.01);
}

TEST_F(Benches, RebuildTheirConstraintsOnRestoring) {
  open(gear_train, true);
  pass(2s);
  crash();
  Guest& host = teacher();
  const double angle = host.read("last.angle");
  EXPECT_GT(angle, 2);
  must(host, "single_step { steps: 240 }");
  EXPECT_NEAR(host.read("last.angle") - angle, M_PI, 1e-3);
  EXPECT_NEAR(host.read("last.y"), 1, 1e-6);
}

TEST_F(Benches, FreeTheHandOfASilentSeatWithinFiveSeconds) {
  Guest& host = open(weights_on_the_floor(), true);
  Guest& locked = student();
  must(locked, grab("w0", 0, 0.02));
  must(host, grab("w1", 1, 0.02));
  for (int second = 1; second <= 5; ++second) {
    say(host, "ping {}");
    pass(1s);
    EXPECT_EQ(holding_hands(host.frame()), second < 4 ? 2 : 1);
  }
  EXPECT_EQ(host.frame().hands(0).piece(), "w1");
  EXPECT_FALSE(locked.closed);
}

TEST_F(Benches, LatchOnReleaseButNotWhenAHandIsLost) {
  Guest& host = open(R"(version: 1
      equipment { id: 'nail' at { y: 2 } anchor {} }
      equipment { id: 'load' at { x: 1 y: 1 } weight { mass: 1 } })");
  const auto carry_to_the_nail = [&](Guest& guest) {
    must(guest, grab("load", guest.read("load.x"), guest.read("load.y"), true));
    point(guest, 0, 1.975);
    next_frame();
    EXPECT_THAT(host.frame().hands(0).latch().connection().DebugString(), HasSubstr("nail.eye"));
  };
  Guest& ada = student();
  carry_to_the_nail(ada);
  shard->disconnect(ada.session);
  next_frame();
  EXPECT_EQ(host.frame().snapshot().scene().connections_size(), 0);

  Guest& back = rejoin(ada);
  must(back, "undo {}");
  EXPECT_NEAR(back.read("load.x"), 1, 1e-6);
  carry_to_the_nail(back);
  must(back, "release {}");
  must(host, "reset {}");
  must(host, "single_step { steps: 240 }");
  EXPECT_NEAR(host.read("nail.force"), 9.81, 0.01);
}

TEST_F(Benches, ResetWhileFiveSeatsHoldThings) {
  Guest& host = open(weights_on_the_floor());
  const std::string start = state();
  must(host, "play {}");
  std::vector<Guest*> five;
  for (int i = 0; i < 5; ++i) {
    five.push_back(&student());
    must(*five[i], grab("w" + std::to_string(i), i, 0.02, i % 2 == 1));
    point(*five[i], i, 1);
  }
  pass(0.5s);
  ASSERT_EQ(holding_hands(host.frame()), 5);

  for (Guest* late : five) late->stalled = true;
  must(host, "reset {}");
  pass(0.3s);
  for (int i = 0; i < 5; ++i) {
    point(*five[i], i, 2);
    EXPECT_THAT(refusal(*five[i], grab("w" + std::to_string(i), i, 0.02, true)), HasSubstr("has been reset"));
    point(*five[i], i, 3);
  }
  next_frame();
  EXPECT_EQ(host.frame().hands_size(), 0);
  EXPECT_FALSE(host.frame().playing());
  EXPECT_EQ(state(), start);
}

TEST_F(Benches, PlayNoBacklogToATabThatWasHiddenForTwelveMinutes) {
  Guest& host = open(gear_train, true);
  Guest& hidden = student();
  hidden.stalled = true;
  const std::size_t bytes = hidden.bytes;
  must(host, "change_table { put_column { label: 'turns' } }");
  student("Bo");
  for (int minute = 0; minute < 12; ++minute) pass(1min);
  EXPECT_EQ(hidden.bytes, bytes);

  hidden.stalled = false;
  next_frame();
  EXPECT_EQ(hidden.frames(), 2);
  EXPECT_EQ(hidden.frame().step(), host.frame().step());
  EXPECT_NEAR(hidden.read("last.angle"), host.read("last.angle"), 1e-3);
  EXPECT_EQ(hidden.roster().seats_size(), 3);
  EXPECT_EQ(hidden.table().columns_size(), 1);
}

TEST_F(Benches, LeaveMemoryWhenLongEmptyAndComeBack) {
  Guest& host = open(atwood);
  must(host, "single_step { steps: 100 }");
  shard->disconnect(host.session);
  pass(2s);
  EXPECT_EQ(services->metrics.lessons, 1);
  now += 10min;
  next_frame();
  EXPECT_EQ(services->metrics.lessons, 0);
  EXPECT_EQ(student().frame().step(), 100);
}

TEST_F(Benches, ThatWereIdleTakeOneFramesStepsInTheFrameAfterPlay) {
  Guest& host = open(atwood);
  for (int phase = 0; phase < 10; ++phase) {
    pass(2s + Ticks(phase * ticks_per_frame));
    must(host, "play {}");
    EXPECT_EQ(host.frame().step(), steps_per_tick * ticks_per_frame);
    must(host, "reset {}");
  }
}

TEST_F(Benches, AreSavedTogetherOnceASecond) {
  for (int i = 0; i < 3; ++i) open(atwood, true);
  const std::int64_t saves = services->metrics.saves;
  pass(3.1s);
  EXPECT_EQ(services->metrics.saves - saves, 3);
}

TEST_F(Benches, WhoseSaveIsDamagedSaySoAndStartFromTheSetUp) {
  open(atwood, true);
  pass(2s);
  crash();
  Sqlite raw(Database::file_in(folder.path()), Sqlite::Access::write);
  raw.script("UPDATE benches SET snapshot = x'ffff'");
  Guest& host = teacher();
  EXPECT_THAT(host.notice(), HasSubstr("back at its set-up"));
  EXPECT_FALSE(host.frame().playing());
  EXPECT_NEAR(host.read("heavy.y"), 10, 1e-6);

  crash();
  raw.script("UPDATE setups SET snapshot = x'ffff'; UPDATE benches SET snapshot = x'ffff'");
  EXPECT_THAT(teacher().goodbye().text(), HasSubstr("cannot be restored"));
  pass(2s);
  EXPECT_EQ(raw.integer("SELECT length(snapshot) FROM setups"), 2);
}

}  // namespace
}  // namespace ropelab
