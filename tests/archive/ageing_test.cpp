// --keep-days, on a machine whose date the test sets.
#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

using std::chrono::days;
using std::chrono::years;

class Ageing : public Archive {
 protected:
  Ageing() {
    open(atwood);
    start_after(0s);
  }

  void start_after(std::chrono::seconds off) {
    date += off;
    crash();
    services->date = [this] { return date; };
    services->expiry.keep_for(keep_days);
    pass(1s);
  }

  void run_for(std::chrono::seconds time) {
    now += time;
    date += time;
    pass(1s);
  }

  int lessons() { return desk().desk().lessons_size(); }

  std::chrono::sys_seconds date = system_date();
  int keep_days = 30;
};

TEST_F(Ageing, AServerThatStaysUpDeletesOnTimeWhatIsNotUsed) {
  open(gear_train);
  start_after(0s);
  run_for(days(20));
  shard->disconnect(teacher().session);
  run_for(days(10) - 1min);
  EXPECT_EQ(lessons(), 2);
  run_for(2h);
  ASSERT_EQ(lessons(), 1);
  EXPECT_EQ(desk().desk().lessons(0).code(), code);
}

TEST_F(Ageing, NothingGoesUnlessItIsAskedFor) {
  keep_days = 0;
  start_after(0s);
  run_for(years(10));
  EXPECT_EQ(lessons(), 1);
  keep_days = 30;
  start_after(0s);
  EXPECT_EQ(lessons(), 0);
}

TEST_F(Ageing, AJumpOfTheClockDeletesNothing) {
  run_for(days(29));
  for (const std::chrono::seconds jump : {years(70), years(-50), years(1)}) {
    for (const std::chrono::seconds step : {jump, std::chrono::seconds(10min), -jump}) start_after(step);
    for (const std::chrono::seconds step : {jump, -jump}) {
      date += step;
      run_for(2h);
    }
  }
  start_after(6h);
  EXPECT_EQ(lessons(), 1);
  run_for(days(1));
  EXPECT_EQ(lessons(), 0);
}

TEST_F(Ageing, ALessonFromUnderAWrongClockLastsAsLongAsAny) {
  for (const std::chrono::seconds jump : {years(-50), years(70)}) {
    start_after(jump);
    open(gear_train);
    start_after(-jump);
  }
  run_for(days(29));
  EXPECT_EQ(lessons(), 3);
  run_for(days(9));
  EXPECT_EQ(lessons(), 0);
}

TEST_F(Ageing, AClockThatStaysWrongTakesAQuarterOfTheTimeAtMost) {
  keep_days = 4;
  start_after(years(70));
  for (int night = 0; night < 3; ++night) start_after(days(1));
  EXPECT_EQ(lessons(), 1);
}

TEST_F(Ageing, ALaptopThatRunsOnceAWeekDeletesAWeekLate) {
  for (int week = 1; week <= 6; ++week) {
    start_after(days(7) - 45min);
    run_for(45min);
    EXPECT_EQ(lessons(), week < 6 ? 1 : 0) << week;
  }
}

}  // namespace
}  // namespace ropelab
