#include <random>

#include "storage/backup.hpp"
#include "tests/archive/archive.hpp"
#include "tests/support/settings.hpp"

namespace ropelab {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

// Two lessons, of which the second has a row in every table.
class Damaged : public Archive {
 protected:
  Damaged() {
    shard->disconnect(open(gear_train).session);
    neighbour = code;
    Guest& host = open_plan("steps { title: 'One' setting: GROUPS question { text: '?' } scene { " + atwood +
                            " } } steps { title: 'Two' setting: GROUPS scene { " + gear_train + " } }");
    Guest& ada = student();
    must(host, "form_groups { size: 1 }");
    must(ada, "respond { value: 7 }");
    must(host, "go_to_step { step: 1 }");
    must(host, "share_replay { on: true }");
    for (const char* command :
         {"change_table { put_column { label: 'm' } }", "save_as { name: 'A' }", "play {}"})
      must(ada, command);
    pass(14s);
    must(ada, "save_as { name: 'B' }");
    crash();
  }

  // Changes the first byte of a column, in the second lesson.
  void spoil(const std::string& table, const std::string& column, const std::string& where = "bench = 1") {
    raw().script("UPDATE " + table + " SET " + column + " = CAST(x'ff' || substr(" + column +
                 ", 2) AS BLOB) WHERE lesson = 2 AND " + where);
  }

  Guest& teacher_at_group() {
    Guest& host = teacher();
    must(host, "visit { bench: 1 }");
    return host;
  }

  std::string neighbour;
};

TEST_F(Damaged, BenchGoesBackToItsSetUpAndItsGroupWorksOn) {
  raw().script("UPDATE benches SET run = 0, speed = 0.5 WHERE lesson = 2 AND bench = 1");
  Guest& host = teacher_at_group();
  EXPECT_THAT(host.notice(), HasSubstr("group 1's bench is back at its set-up"));
  EXPECT_EQ(host.frame().step(), 0);
  EXPECT_EQ(host.table().columns_size(), 1);
  must(host, "bench: 1 play {}");
}

TEST_F(Damaged, SetUpGivesWayToTheBenchAsItWasLeft) {
  spoil("setups", "snapshot");
  Guest& host = teacher_at_group();
  EXPECT_THAT(host.notice(), HasSubstr("group 1's bench lost its set-up"));
  must(host, "reset {}");
  EXPECT_THAT(piece_ids(host.frame()), testing::Contains("last"));
}

TEST_F(Damaged, TableIsSetAsideAndTheTeacherIsToldEvenIfAStudentCameFirst) {
  spoil("data_tables", "data_table");
  const auto bytes = raw().integer("SELECT length(data_table) FROM data_tables WHERE bench = 1");
  must(student("Bo"), "change_table { put_column { label: 'new' } }");
  crash();
  EXPECT_THAT(teacher().notice(), HasSubstr("group 1's bench lost its data table"));
  EXPECT_GT(raw().integer("SELECT length(remains) FROM damage"), bytes);
}

TEST_F(Damaged, KeptBenchAndSeatCostOnlyThemselves) {
  spoil("step_benches", "kept");
  raw().script("UPDATE seats SET role = 1 WHERE nickname = 'Ada'");
  Guest& host = teacher();
  EXPECT_THAT(host.notice(), testing::AllOf(HasSubstr("kept for one step"), HasSubstr("\"Seat 2\"")));
  must(host, "go_to_step { step: 0 }");
  const proto::Answer answer = must(host, "read_responses {}");
  EXPECT_EQ(answer.responses().responses(0).nickname(), "Seat 2");
  EXPECT_EQ(answer.responses().responses(0).value(), 7);
}

TEST_F(Damaged, ChunksAndSavesAreNamedOnceAndTheRestIsReadAndExported) {
  const std::size_t frames = replay(desk(), 1).size();
  spoil("chunks", "chunk", "bench = 1 AND start_ms = 0");
  spoil("saves", "setup", "name = 'A'");
  EXPECT_THAT(refusal(desk(), "read_recording" + coded("bench: 1")),
              HasSubstr("group 1's bench lost a few seconds of its recording, from 0 s"));
  EXPECT_THAT(refusal(desk(), "export_lesson" + coded()), HasSubstr("lost one of its saves"));
  EXPECT_THAT(teacher().notice(), HasSubstr("lost a few seconds"));
  code = import(desk(), exported()).code();
  EXPECT_GT(replay(desk(), 1).size(), frames / 2);
  const proto::Timeline line = timeline(desk(), 1);
  EXPECT_EQ(line.marks(0).kind(), proto::Mark::GAP);
  EXPECT_EQ(line.marks().rbegin()->name(), "B");
}

TEST_F(Damaged, LastChunkKeepsNobodyOutAndRecordingGoesOn) {
  const std::size_t frames = replay(desk(), 1).size();
  spoil("chunks", "chunk", "bench = 1 AND start_ms > 12000");
  Guest& host = teacher_at_group();
  EXPECT_THAT(host.notice(), HasSubstr("from 12 s"));
  pass(5s);
  EXPECT_GT(replay(host, 1).size(), frames);
}

TEST_F(Damaged, ChunkFromBeforeChecksumsIsFoundOutToo) {
  const std::size_t frames = replay(desk(), 1).size();
  raw().script("UPDATE chunks SET checksum = NULL");
  EXPECT_EQ(replay(desk(), 1).size(), frames);
  spoil("chunks", "chunk", "bench = 1 AND start_ms = 0");
  EXPECT_THAT(refusal(desk(), "read_recording" + coded("bench: 1")), HasSubstr("lost a few seconds"));
  EXPECT_GT(replay(desk(), 1).size(), frames / 2);
}

TEST_F(Damaged, RowThatHasGoneIsMissed) {
  raw().script("DELETE FROM data_tables");
  EXPECT_THAT(refusal(desk(), "export_lesson" + coded()), HasSubstr("some of its data tables are missing"));
  EXPECT_THAT(teacher().notice(), HasSubstr("some of its data tables are missing"));
}

TEST_F(Damaged, LessonThatCannotOpenIsRefusedWithTheCauseAndLeftAsItIs) {
  for (const auto& [sql, cause] : {std::pair("UPDATE lesson_plans SET plan = x''", "damaged its plan"),
                                   {"DELETE FROM class_states WHERE lesson = 2", "its groups and answers"}}) {
    raw().script(sql);
    for (int attempt = 0; attempt < 2; ++attempt) {
      Guest& host = teacher();
      EXPECT_EQ(host.goodbye().cause(), proto::Goodbye::REFUSED);
      EXPECT_THAT(host.goodbye().text(), HasSubstr(cause));
    }
  }
  EXPECT_GT(replay(desk(), 1).size(), 400);
  code = neighbour;
  must(teacher(), "play {}");
}

TEST_F(Damaged, LessonThatCannotBeSavedHoldsUpNoOther) {
  teacher_at_group();
  raw().script(R"(CREATE TRIGGER torn BEFORE UPDATE ON benches WHEN new.lesson = 2
                  BEGIN SELECT raise(ABORT, 'malformed'); END)");
  code = neighbour;
  Guest& other = teacher();
  must(other, "play {}");
  pass(3s);
  EXPECT_EQ(other.notice(), "");
  EXPECT_EQ(services->metrics.unsaved_lessons, 1);
  EXPECT_GT(timeline(desk()).length_ms(), 2000);
}

TEST_F(Damaged, HeadingNeitherHidesALessonNorHasItDeleted) {
  raw().script("UPDATE lessons SET used_unix_seconds = 0, title = CAST(x'50ff' AS TEXT) WHERE id = 2");
  services->expiry.keep_for(1);
  pass(2s);
  EXPECT_EQ(desk().desk().lessons(0).title(), "Damaged: P?");
  EXPECT_THAT(teacher().notice(), HasSubstr("its title, code or date may be wrong"));
}

TEST_F(Damaged, OwnPlanIsListedAsSuchAndNeverOverwritten) {
  raw().script("UPDATE own_plans SET summary = x'ff'");
  crash();
  Guest& at_desk = desk();
  EXPECT_THAT(at_desk.notice(), HasSubstr("own plans"));
  EXPECT_THAT(at_desk.desk().plans().rbegin()->title(), HasSubstr("damaged"));
  const std::string plan = "plan { version: 1 title: 'New' steps { title: 'One' } }";
  for (const std::string& command :
       {std::string("read_plan { name: 'own-1' }"), "keep_plan { name: 'own-1' " + plan + " }"})
    EXPECT_THAT(refusal(at_desk, command), HasSubstr("that plan is damaged"));
  must(at_desk, "keep_plan { " + plan + " }");
  must(at_desk, "delete_plan { name: 'own-1' }");
}

TEST_F(Damaged, KeyThatWasRevokedStaysSo) {
  database_thread->submit([](Database& database) { database.teachers().revoke(2); });
  settle();
  raw().script("UPDATE teachers SET revoked = 0");
  pass(2s);
  EXPECT_THAT(desk("other key").goodbye().text(), HasSubstr("key is wrong"));
}

TEST_F(Damaged, RowsAreNamedByABackup) {
  const TemporaryFolder other;
  EXPECT_THAT(back_up(folder.path(), other.path() / "sound"), testing::IsEmpty());
  spoil("data_tables", "data_table");
  EXPECT_THAT(back_up(folder.path(), other.path() / "damaged"),
              ElementsAre("the data tables of lesson " + code));
}

std::string read_whole(Database& database, const LessonRecord& lesson) {
  std::ostringstream all;
  const auto add = [&](const auto&... values) { ((all << values << '\n'), ...); };
  const LessonHeading& heading = lesson.heading;
  add(heading.code, heading.teacher, heading.title, heading.opened_unix_seconds, heading.ended,
      lesson.state.value_or(""), lesson.plan.value_or(""));
  for (const SeatRecord& seat : lesson.seats)
    add(seat.id, seat.token, seat.nickname, seat.role, seat.bench, seat.last_command, seat.removed,
        seat.memory);
  for (const StepBenchRecord& kept : lesson.step_benches) add(kept.bench, kept.step, kept.kept);
  for (const BenchRecord& bench : lesson.benches) {
    add(bench.id, bench.run, bench.playing, bench.speed, bench.snapshot, *bench.setup, *bench.data_table,
        bench.idle_frame, bench.recorded_ms.value_or(0));
    Recordings recordings = database.recordings(heading.id, bench.id);
    for (auto chunk = recordings.chunk_from(0); chunk; chunk = recordings.chunk_from(chunk->end_ms + 1))
      add(chunk->start_ms, chunk->end_ms, chunk->bytes);
    for (const MarkRecord& mark : recordings.marks(-1)) add(mark.kind, mark.ms);
    for (const SaveRecord& listed : recordings.saves()) {
      const SaveRecord save = recordings.save(listed.id).value_or(SaveRecord());
      add(save.id, save.name, save.ms, save.seat, save.snapshot, save.setup);
    }
  }
  return all.str();
}

// All that a server can read from a folder, as bytes; or nothing if it names any damage on the way.
std::optional<std::string> read_everything(Database& database,
                                           const std::vector<std::string>& old_codes) try {
  std::ostringstream all;
  bool named = !database.damage_at_start().empty();
  const auto add = [&](const auto&... values) { ((all << values << '\n'), ...); };
  for (const std::string& code : old_codes) add(database.past_lessons().with_code(code).value_or(0));
  for (const TeacherRecord& teacher : database.teachers().all()) {
    add(teacher.id, teacher.key, teacher.name, database.past_lessons().bytes_of_teacher(teacher.id));
    for (const PlanRecord& plan : database.teachers().summaries(teacher.id))
      add(plan.id, plan.summary, database.teachers().plan(teacher.id, plan.id).value_or(""));
    for (const LessonHeading& heading : database.past_lessons().list(teacher.id, 10)) {
      const LessonRecord lesson = database.load_lesson(heading.code).value_or(LessonRecord());
      named |= !lesson.damage.empty();
      add(read_whole(database, lesson));
    }
  }
  add(database.calendar().latest());
  return named ? std::nullopt : std::optional(all.str());
} catch (const StorageError&) {
  return std::nullopt;
}

// Most of a small file is unused. One in four is in the header of a page, where zeros matter too.
std::size_t byte_that_matters(const std::string& file, std::mt19937& random) {
  constexpr std::size_t page_bytes = 4096;
  if (random() % 4 == 0) {
    const std::size_t page = random() % (file.size() / page_bytes);
    return page * page_bytes + random() % (page == 0 ? 120 : 16);
  }
  std::size_t at = 0;
  do {
    at = random() % (file.size() - 1);
  } while (file[at] == 0 && file[at + 1] == 0);
  return at;
}

// ROPELAB_FLIPS=4000 tries more.
TEST_F(Damaged, BitsAnywhereInTheFileAreNamedOrChangeNothing) {
  std::vector<std::string> old_codes;
  for (auto row = raw().query("SELECT code FROM old_codes"); row.next();) old_codes.push_back(row.bytes(0));
  database_thread->flush();
  const TemporaryFolder trial;
  const fs::path file = Database::file_in(trial.path());
  back_up(folder.path(), file);
  std::optional<std::string> truth;
  {
    Database database(trial.path());
    truth = read_everything(database, old_codes);
  }
  ASSERT_TRUE(truth);
  const std::string sound = contents_of(file);

  std::map<std::string, int> outcomes;
  std::mt19937 random(12);
  for (int left = setting("ROPELAB_FLIPS", 400); left > 0; --left) {
    const std::size_t at = byte_that_matters(sound, random);
    std::string flipped = sound;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << random() % 8);
    for (const char* end : {"-wal", "-shm"}) fs::remove(file.string() + end);
    std::ofstream(file, std::ios::binary) << flipped;
    try {
      Database database(trial.path());
      const std::optional<std::string> read = read_everything(database, old_codes);
      EXPECT_TRUE(!read || read == truth) << "byte " << at << " became " << int{flipped[at]};
      ++outcomes[!read ? "named" : read == truth ? "harmless" : "unseen"];
    } catch (const StorageError&) {
      ++outcomes["file refused"];
    }
  }
  EXPECT_GT(outcomes["named"], outcomes["file refused"]);
  std::cout << testing::PrintToString(outcomes) << '\n';
}

}  // namespace
}  // namespace ropelab
