// No scene is known to overflow, and a heavy one would be slow to test. So the linker lets this file make
// the real World say that it has overflowed, or take long over a step.
#include "server/lesson/common/stored.hpp"
#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

std::function<bool(const World&)> after_step;

}  // namespace

bool really_finite(const World* world) asm("__real__ZNK7ropelab5World6finiteEv");
bool seemingly_finite(const World* world) asm("__wrap__ZNK7ropelab5World6finiteEv");
bool seemingly_finite(const World* world) {
  return (!after_step || after_step(*world)) && really_finite(world);
}

namespace {

class TroubledBench : public Classroom {
 protected:
  ~TroubledBench() override { after_step = nullptr; }

  void send(Guest& guest, const std::string& command) {
    say(guest, "command { number: " + std::to_string(++guest.number) + " " + command + " }");
  }

  // Sends a command that steps a world less than 2 s old, and has `meanwhile` happen before that goes on.
  void while_stuck_in(Guest& guest, const std::string& command, const std::function<void()>& meanwhile) {
    bool stuck = false;
    after_step = [&](const World& world) {
      if (world.steps() < 2 * steps_per_second && !std::exchange(stuck, true)) meanwhile();
      return true;
    };
    send(guest, command);
    after_step = nullptr;
    EXPECT_TRUE(stuck);
  }

  // What a server would find that started now.
  LessonRecord on_disk() {
    std::optional<LessonRecord> record;
    database_thread->submit([&](Database& database) { record = database.load_lesson(code); });
    database_thread->flush();
    return record.value();
  }
};

TEST_F(TroubledBench, ThatOverflowsGoesBackAndPausesAlone) {
  Guest& neighbour = open(gear_train, true);
  pass(1s);
  Guest& host = open(atwood, true);
  must(host, grab("light", -0.1, 9));
  after_step = [](const World& world) { return world.steps() != 101; };
  pass(2s);
  after_step = nullptr;

  EXPECT_THAT(host.notice(), HasSubstr("went back a moment and paused"));
  EXPECT_FALSE(host.frame().playing());
  EXPECT_EQ(host.frame().step(), 96);
  EXPECT_EQ(host.frame().hands_size(), 0);
  EXPECT_EQ(services->metrics.rollbacks, 1);
  EXPECT_GE(neighbour.frame().step(), 3 * 240);
  crash();
  EXPECT_EQ(teacher().frame().step(), 96);
}

TEST_F(TroubledBench, ThatIsTooHeavyRunsSlowAndSaysSoWhileItsNeighboursKeepPace) {
  Guest& other_lesson = open(gear_train, true);
  Guest& host = open(gear_train);
  Guest& heavy = student("Ada");
  Guest& classmate = student("Bo");
  must(host, "form_groups { size: 1 }");
  must(heavy, "edit { settings { title: 'heavy' } }");
  must(heavy, "play {}");
  must(classmate, "play {}");

  Time::duration taken{};
  after_step = [&](const World& world) {
    const bool is_heavy = world.scene().title() == "heavy";
    taken += is_heavy ? 20ms : 0ms;
    now += is_heavy ? 20ms : 5us;
    return true;
  };
  const Time start = now;
  const double steps_before[] = {1.0 * classmate.frame().step(), 1.0 * other_lesson.frame().step()};
  while (now - start < 10s) pass(Ticks(1));

  EXPECT_NEAR(classmate.frame().step() - steps_before[0], 2400, 24);
  EXPECT_NEAR(other_lesson.frame().step() - steps_before[1], 2400, 24);
  EXPECT_GT(heavy.frame().step(), 50);
  EXPECT_NEAR(seconds_between(start, start + taken), 10 * limits::lesson_seconds_per_second, 1);
  EXPECT_THAT(heavy.notice(), HasSubstr("runs slow"));
  EXPECT_EQ(classmate.notice(), "");
}

TEST_F(TroubledBench, ThatIsStuckHoldsUpNoOtherLessonsFramesJoinsCommandsOrSaves) {
  Guest& neighbour = open(gear_train, true);
  const std::string neighbours_code = code;
  Guest& host = open(atwood);
  Guest& colleague = teacher();
  while_stuck_in(host, "single_step { steps: 10 }", [&] {
    send(colleague, "single_step { steps: 5 }");
    const int frames = neighbour.frames();
    pass(3s);
    EXPECT_EQ(neighbour.frames() - frames, 90);
    code = neighbours_code;
    must(student(), "save_as { name: 'Meanwhile' }");
    must(open(atwood), "play {}");
    EXPECT_EQ(colleague.last_answer().number(), 0);
  });
  pass(0.1s);
  EXPECT_EQ(host.frame().step(), 15);
}

TEST_F(TroubledBench, ThatIsStuckHasWhatItAnsweredSavedWithinTwoSeconds) {
  Guest& host = open(atwood);
  ask(host, "set_speed { speed: 0.5 }");  // Motion is answered before it is saved.
  ASSERT_EQ(on_disk().benches.at(0).speed, 1);
  while_stuck_in(host, "single_step {}", [&] {
    pass(2s);
    EXPECT_EQ(on_disk().benches.at(0).speed, 0.5);
    EXPECT_EQ(on_disk().seats.at(0).last_command, 1);
  });
}

TEST_F(TroubledBench, ThatIsStuckNeitherDelaysTheClosingNorLosesAnAnswer) {
  Guest& neighbour = open(gear_train, true);
  const std::string neighbours_code = code;
  Guest& host = open(atwood);
  ask(host, "remove { piece: 'cord' }");
  ask(host, "change_table { put_column {} }");
  ask(host, "single_step { steps: 7 }");
  LessonRecord saved;
  while_stuck_in(host, "single_step { steps: 240 }", [&] {
    send(host, "reset {}");
    shard->close();
    pass(0.6s);
    EXPECT_TRUE(shard->closed());
    EXPECT_TRUE(shard->all_saved());
    EXPECT_EQ(host.goodbye().cause(), proto::Goodbye::RESTARTING);
    saved = on_disk();
  });
  const auto snapshot = stored<proto::Snapshot>(saved.benches.at(0).snapshot);
  EXPECT_EQ(snapshot.step(), 7);
  EXPECT_EQ(snapshot.pieces_size(), 3);
  EXPECT_EQ(stored<proto::DataTable>(saved.benches.at(0).data_table.value_or("")).columns_size(), 1);
  EXPECT_EQ(saved.seats.at(0).last_command, 3);
  EXPECT_EQ(on_disk().benches.at(0).run, 0);
  code = neighbours_code;
  EXPECT_EQ(stored<proto::Snapshot>(on_disk().benches.at(0).snapshot).step(), neighbour.frame().step());
}

TEST_F(TroubledBench, ThatIsStuckTakesNoHandThatPingsForSilent) {
  Guest& host = open(atwood);
  Guest& ada = student();
  must(ada, grab("light", -0.1, 9));
  while_stuck_in(host, "single_step {}", [&] {
    for (int second = 0; second < 6; ++second) {
      pass(1s);
      say(ada, "ping {}");
    }
    EXPECT_GT(ada.unread_bytes, 0);
  });
  pass(0.1s);
  EXPECT_EQ(ada.unread_bytes, 0);
  ASSERT_EQ(host.frame().hands_size(), 1);
  EXPECT_EQ(host.frame().hands(0).piece(), "light");
}

TEST_F(TroubledBench, GoesOnWhileTheRunUpOfCarryingOnIsWorkedOutAndChargedToItsSender) {
  Guest& host = open(gear_train, true);
  pass(3s);
  while_stuck_in(host, "carry_on { ms: 1000 }", [&] {
    const std::int64_t saves = services->metrics.saves;
    const int frames = host.frames();
    pass(3s);
    EXPECT_EQ(host.frames() - frames, 90);
    EXPECT_GE(services->metrics.saves - saves, 2);
  });
  EXPECT_EQ(host.last_answer().refusal(), "");
  EXPECT_THAT(refusal(host, "carry_on { ms: 1000 }"), HasSubstr("Too fast"));
}

TEST_F(TroubledBench, RefusesHeavyCommandsOnlyToTheSeatThatSendsThem) {
  Guest& host = open(atwood);
  Guest& colleague = teacher();
  after_step = [this](const World&) { return now += 100ms, true; };
  std::string refused;
  for (int i = 0; i < 30 && refused.empty(); ++i) refused = refusal(colleague, "single_step { steps: 2 }");
  EXPECT_THAT(refused, HasSubstr("a quarter of the server's time"));
  after_step = nullptr;
  must(host, "single_step {}");
  pass(2s);
  must(colleague, "single_step {}");
}

TEST_F(TroubledBench, PaysForItsLessonsHeavyCommands) {
  Guest& other_lesson = open(gear_train, true);
  Guest& host = open(gear_train, true);
  after_step = [this](const World&) { return now += 200us, true; };  // A twentieth of a worker for each.
  pass(1s);
  slowness = 600ms;
  ask(host, "export_scene {}");
  slowness = {};
  next_frame();
  const std::uint64_t before[] = {host.frame().step(), other_lesson.frame().step()};
  pass(0.5s);
  EXPECT_LT(host.frame().step() - before[0], 60);
  EXPECT_GE(other_lesson.frame().step() - before[1], 120);

  pass(2s);
  const std::uint64_t repaid = host.frame().step();
  pass(0.5s);
  EXPECT_GE(host.frame().step() - repaid, 120);
}

}  // namespace
}  // namespace ropelab
