#include <gtest/gtest.h>

#include <random>

#include "storage/database.hpp"
#include "tests/storage/temporary_folder.hpp"

namespace ropelab {
namespace {

std::string name_in(LessonId lesson) { return "Pupil of " + std::to_string(lesson) + '.'; }

// Seats grow as they remember answers, and so SQLite moves them from page to page.
void let_seats_grow(Database& database, std::vector<LessonRecord>& lessons, unsigned seed) {
  std::mt19937 random(seed);
  database.transaction([&] {
    for (int change = 0; change < 3000; ++change) {
      LessonRecord& lesson = lessons[random() % lessons.size()];
      SeatRecord& seat = lesson.seats[random() % lesson.seats.size()];
      seat.nickname = name_in(lesson.heading.id);
      seat.memory.append(random() % 40, 'x');
      database.save({{.heading = lesson.heading, .seats = {seat}}});
    }
  });
}

TEST(Erasing, LeavesNoNicknameWhereverItsRowHasBeenAndHarmsNoOther) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    const TemporaryFolder folder;
    Database database(folder.path());
    database.teachers().put({1, "key"});
    std::vector<LessonRecord> lessons(8, {.benches = {{.setup = "", .data_table = ""}}});
    for (char code = 'A'; LessonRecord & lesson : lessons) {
      lesson.heading = {.code = {code++}, .teacher = 1};
      for (std::uint32_t id = 1; id <= 25; ++id) lesson.seats.push_back({.id = id});
      database.add_lesson(lesson);
    }
    let_seats_grow(database, lessons, seed);

    for (const LessonRecord& lesson : lessons) {
      ASSERT_EQ(database.load_lesson(lesson.heading.id), lesson);
      ASSERT_TRUE(holds(folder.path(), name_in(lesson.heading.id)));
      database.past_lessons().discard(lesson.heading.id);
      for (int step = 0; database.sweep(); ++step) ASSERT_LT(step, 100);
      database.save({lessons.back()});
      EXPECT_FALSE(holds(folder.path(), name_in(lesson.heading.id))) << seed;
    }
  }
}

}  // namespace
}  // namespace ropelab
