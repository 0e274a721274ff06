// What one release stored, every later one must open. The files in fixtures/ are never replaced.
#include "storage/backup.hpp"
#include "storage/migrations.hpp"
#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

namespace fs = std::filesystem;
using proto::Mark;

const fs::path fixtures = ROPELAB_TESTS_DIR "/archive/fixtures";

unsigned newest_file_format() {
  return std::stoi(FileWriter().take(SIZE_MAX).substr(std::strlen("ropelab lesson ")));
}

class Fixtures : public Archive {
 protected:
  // Group 1 ran an Atwood machine for 2 s, saved it, and cut the rope. Group 2 left its own alone.
  void expect_the_lesson() {
    Guest& host = teacher();
    const proto::Classroom classroom = host.classroom();
    EXPECT_EQ(classroom.title(), "Zoë's Atwood machine");
    EXPECT_EQ(classroom.groups_size(), 2);
    EXPECT_EQ(classroom.step(), 1);
    EXPECT_EQ(must(host, "read_plan {}").plan().steps(0).question().text(), "Which way?");
    const proto::Answer answer = must(host, "read_responses {}");
    std::map<std::string, double> responses;
    for (const auto& each : answer.responses().responses()) responses[each.nickname()] = each.value();
    EXPECT_EQ(responses, (std::map<std::string, double>{{"Ada", 1}, {"李雷", 0}}));

    const proto::Timeline line = timeline(host, 1);
    ASSERT_THAT(kinds_in(line), testing::ElementsAre(Mark::RESET, Mark::SAVE, Mark::CUT));
    EXPECT_EQ(line.marks(1).name(), "Two seconds");
    const auto frames = replay(host, 1);
    EXPECT_GT(frames.size(), 70);
    for (const auto& [ms, frame] : frames) {
      if (ms < line.marks(0).ms()) continue;
      const double time = frame.step() / 240.0;
      const double expected =
          time <= 2 ? atwood_acceleration * time : 2 * atwood_acceleration - 0.98 * (time - 2);
      ASSERT_NEAR(reading(frame, "light.vy"), expected, 1e-3) << ms;
    }
    must(host, "show_replay { on: true bench: 1 }");
    EXPECT_EQ(replay(student("New"), 1).at(9).second.snapshot().scene().equipment(2).weight().mass(), 0);

    must(host, "visit { bench: 1 }");
    EXPECT_EQ(piece_ids(host.frame()).size(), 5);
    EXPECT_EQ(host.table().rows(0).cells(0).number(), 0.327);
    must(host, "carry_on { bench: 1 save: " + std::to_string(line.marks(1).save()) + " }");
    must(host, "single_step { steps: 240 }");
    EXPECT_NEAR(host.read("light.vy"), 3 * atwood_acceleration, 1e-4);
    must(host, "reset {}");
    EXPECT_NEAR(host.read("light.y"), 9, 1e-9);
  }

  // The first of its two students has answered its homework, and has a mark.
  void expect_the_class() {
    const std::string class_code = desk().desk().classes().at(0).code();
    const proto::SchoolClass list = must(desk(), "read_class { code: '" + class_code + "' }").school_class();
    EXPECT_EQ(list.students().at(1).name(), "李雷");
    code = list.lessons().at(0).code();
    const proto::Paper paper = join("personal_code: '" + list.students(0).personal_code() + "'").paper();
    EXPECT_EQ(paper.entries().at(0).value(), 1);
    EXPECT_EQ(paper.standing().mark(), "B+");
  }
};

TEST_F(Fixtures, TheDatabaseOfEveryFormatOpensWhole) {
  for (int format = 1; format <= newest_format(); ++format) {
    database_thread.reset();
    fs::remove_all(folder.path());
    fs::create_directory(folder.path());
    fs::copy_file(fixtures / ("format-" + std::to_string(format) + ".db"), Database::file_in(folder.path()));
    fs::permissions(Database::file_in(folder.path()), fs::perms::owner_write, fs::perm_options::add);
    crash();
    const proto::Desk at_desk = desk().desk();
    EXPECT_EQ(at_desk.plans().rbegin()->title(), "Zoë's Atwood machine");
    code = at_desk.lessons(0).code();
    expect_the_lesson();
    auto seat = raw().query("SELECT token FROM seats WHERE nickname = 'Ada'");
    ASSERT_TRUE(seat.next());
    EXPECT_EQ(join("seat_token: '" + seat.bytes(0) + "'").welcome().seat(), 2);
    if (format >= 3) expect_the_class();
  }
}

TEST_F(Fixtures, TheExportOfEveryFormatImportsWhole) {
  for (unsigned format = 1; format <= newest_file_format(); ++format) {
    const proto::Answer answer =
        import(desk(), contents_of(fixtures / ("format-" + std::to_string(format) + ".ropelab")));
    ASSERT_EQ(answer.refusal(), "");
    code = answer.code();
    expect_the_lesson();
  }
}

TEST_F(Fixtures, ARecordingFromBeforeTheLedgerHasNoneUntilItGoesOn) {
  code = import(desk(), contents_of(fixtures / "format-1.ropelab")).code();
  Guest& host = teacher();
  const auto old = replay(host, 1);
  must(host, "visit { bench: 1 }");
  must(host, "play {}");
  pass(1s);
  const auto all = replay(host, 1);
  ASSERT_GT(all.size(), old.size() + 20);
  EXPECT_EQ(bytes_of({all.begin(), all.begin() + std::ssize(old) - 1}),
            bytes_of({old.begin(), old.end() - 1}));
  EXPECT_FALSE(old.at(70).second.readings().energy().has_thermal());
  EXPECT_TRUE(all.back().second.readings().energy().has_thermal());
}

// After raising a format's number, run this once with ROPELAB_WRITE_FIXTURES=1 to add those that are missing.
TEST_F(Fixtures, HoldWhatALessonOfTodayHolds) {
  const std::string plan = R"(version: 1 title: "Zoë's Atwood machine"
      steps { title: 'Predict' question { text: 'Which way?' choices: 'Left' choices: 'Right' } }
      steps { title: 'Measure' setting: GROUPS columns { label: 'a' unit: 'm/s²' } scene { )" +
                           atwood + " rules { hidden: 'heavy.weight.mass' } } }";
  const std::string name = must(desk(), "keep_plan { plan { " + plan + " } }").plan_name();
  code = must(desk(), "open_lesson { plan: '" + name + "' }").code();
  Guest& host = teacher();
  must(student("Ada"), "respond { value: 1 }");
  must(student("李雷"), "respond { value: 0 }");
  must(host, "form_groups { size: 1 }");
  must(host, "go_to_step { step: 1 }");
  must(host, "visit { bench: 1 }");
  must(host, "change_table { put_row { cells { column: 1 number: 0.327 } } }");
  must(host, "play {}");
  while (host.frame().step() < 480) next_frame();
  ask(host, "save_as { name: 'Two seconds' }");
  must(host, "cut { stroke { x: 0 y: 14 } stroke { x: 1 y: 14 } }");
  pass(0.5s);
  must(host, "pause {}");
  must(host, "share_replay { on: true }");

  const proto::SchoolClass list =
      must(desk(), "keep_class { name: '9a' new_students: ['Zoë', '李雷'] }").school_class();
  const std::string homework =
      must(desk(), "open_lesson { homework {} plan: '" + name + "' class_code: '" + list.code() + "' }")
          .code();
  Guest& listed = greet(homework, "personal_code: '" + list.students(0).personal_code() + "'");
  next_frame();
  must(listed, "respond { value: 1 }");
  Guest& marker = greet(homework, "teacher_key: 'key'");
  must(marker, "mark_paper { mark: 'B+' seat: " + listed.seat() + " }");
  must(marker, "return_papers { seats: " + listed.seat() + " }");
  pass(1s);

  const fs::path database = fixtures / ("format-" + std::to_string(newest_format()) + ".db");
  const fs::path file = fixtures / ("format-" + std::to_string(newest_file_format()) + ".ropelab");
  const bool writing = std::getenv("ROPELAB_WRITE_FIXTURES") != nullptr;
  if (writing && !fs::exists(database)) back_up(folder.path(), database);
  if (writing && !fs::exists(file)) std::ofstream(file, std::ios::binary) << exported();
  expect_the_lesson();
  expect_the_class();
}

}  // namespace
}  // namespace ropelab
