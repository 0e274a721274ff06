// No scene is known to overflow, and a heavy one would be slow to test. So the linker lets this file make
// the real World say that it has overflowed, or take long over a step.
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
  EXPECT_EQ(school->metrics().rollbacks, 1);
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

  after_step = [this](const World& world) {
    now += world.scene().title() == "heavy" ? 20ms : 5us;
    return true;
  };
  const Time start = now;
  const double steps_before[] = {1.0 * classmate.frame().step(), 1.0 * other_lesson.frame().step()};
  while (now - start < 10s) pass(Ticks(1));

  EXPECT_NEAR(classmate.frame().step() - steps_before[0], 2400, 24);
  EXPECT_NEAR(other_lesson.frame().step() - steps_before[1], 2400, 24);
  EXPECT_NEAR(heavy.frame().step() * 0.02, 10 * limits::lesson_seconds_per_second, 1);
  EXPECT_THAT(heavy.notice(), HasSubstr("runs slow"));
  EXPECT_EQ(classmate.notice(), "");
}

}  // namespace
}  // namespace ropelab
