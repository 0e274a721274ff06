#include <random>
#include <set>

#include "storage/database.hpp"
#include "sync/recording.hpp"
#include "tests/protocol/served.hpp"
#include "tests/support/settings.hpp"

namespace ropelab {
namespace {

class Durability : public Served {
 protected:
  void expect_sound_database() const {
    Sqlite database(Database::file_in(folder.path()), Sqlite::Access::read);
    EXPECT_EQ(database.integer("SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
    EXPECT_EQ(database.integer("SELECT count(*) FROM pragma_foreign_key_check"), 0);
  }

  static std::set<std::string> saves(Client& client) {
    const proto::Answer answer = must(client, "read_timeline {}");
    std::set<std::string> names;
    for (const proto::Mark& mark : answer.timeline().marks()) names.insert(mark.name());
    return names;
  }

  static std::vector<std::uint64_t> recorded_steps(Client& client) {
    std::vector<std::uint64_t> steps;
    RecordingReader reader;
    proto::Recording part;
    do {
      part = must(client, "read_recording { after: " + std::to_string(part.last()) + " }").recording();
      for (reader.add(part); reader.next();) steps.push_back(reader.frame().step());
    } while (part.more());
    return steps;
  }
};

TEST_F(Durability, FiftyKillsLoseNoAcknowledgedSaveAndAtMostTwoSecondsOfAnythingElse) {
  open(gear_train, true);
  Client host = teacher();
  std::mt19937 random(50);
  std::set<std::string> acknowledged;
  for (int round = 0; round < 50; ++round) {
    SCOPED_TRACE(round);
    // Most rounds end around the first autosave; some outlast the two seconds.
    run_to(host, host.frame().step() + (round % 10 == 0 ? 600 : random() % 270));
    const std::string name = std::to_string(round);
    std::uint64_t in_flight = 0;
    if (round % 2 == 1) {
      const std::uint64_t number = host.send(from_text<proto::Command>("save_as { name: '" + name + "' }"));
      // Half of these are killed as soon as they are answered, and half while they are being written.
      if (round % 4 == 3) {
        in_flight = number;
      } else {
        ASSERT_EQ(host.await(number).refusal(), "");
      }
      acknowledged.insert(name);
    }
    const std::uint64_t seen = host.frame().step();
    if (round % 4 != 1)
      std::this_thread::sleep_for(std::chrono::microseconds(random() % (in_flight ? 3000 : 33'000)));
    server->stop(SIGKILL);
    expect_sound_database();

    start();
    host.rejoin();
    ASSERT_EQ(host.welcome().seat(), 1);
    ASSERT_GE(host.frame().step() + 2 * 240, seen);
    if (in_flight) {
      ASSERT_EQ(host.await(in_flight).refusal(), "");
    }
    ASSERT_THAT(saves(host), testing::IsSupersetOf(acknowledged));
  }

  // The bench and its recording are saved together, so no kill leaves a hole in it, or makes it go back.
  const std::vector<std::uint64_t> steps = recorded_steps(host);
  ASSERT_FALSE(steps.empty());
  EXPECT_EQ(steps.front(), 0);
  EXPECT_GE(steps.back() + 2 * 240, host.frame().step());
  for (std::size_t i = 1; i < steps.size(); ++i) ASSERT_LE(steps[i] - steps[i - 1], 240) << steps[i];
}

// ROPELAB_KILLS says how often.
TEST_F(Durability, AKillJustAfterAnAnswerLosesNoRowAnswerEditOrName) {
  const int kills = setting("ROPELAB_KILLS", 20);
  Client desk(url, "desk", Client::teacher(key));
  const std::string plan =
      "version: 1 steps { setting: TOGETHER play: true question { text: '?' } columns { label: 'n' } scene "
      "{ " +
      gear_train + " } }";
  code = must(desk,
              "open_lesson { plan: '" + must(desk, "keep_plan { plan { " + plan + " } }").plan_name() + "' }")
             .code();
  Client host = teacher();
  Client ada = student();
  std::mt19937 random(500);
  std::vector<std::uint32_t> row_ids;
  for (int round = 0; round < kills; ++round) {
    SCOPED_TRACE(round);
    const std::string n = std::to_string(round);
    const std::pair<Client*, std::string> work[] = {
        {&ada, "change_table { put_row { cells { column: 1 number: " + n + " } } }"},
        {&ada, "respond { value: " + n + " }"},
        {&ada,
         "edit { place { piece { at { x: 3 y: " + std::to_string(1 + round * 0.02) + " } anchor {} } } }"},
        {&host, "rename_student { seat: 2 nickname: 'Ada " + n + "' }"}};
    // One of them is killed as soon as it is answered. The next is killed on its way, and is sent again.
    const std::size_t last = random() % std::size(work);
    std::vector<proto::Answer> answers;
    for (std::size_t i = 0; i <= last; ++i) answers.push_back(must(*work[i].first, work[i].second));
    const bool in_flight = last + 1 < std::size(work);
    const std::uint64_t number =
        in_flight ? work[last + 1].first->send(from_text<proto::Command>(work[last + 1].second)) : 0;
    if (in_flight) std::this_thread::sleep_for(std::chrono::microseconds(random() % 2000));
    server->stop(SIGKILL);

    start();
    host.rejoin();
    ada.rejoin();
    if (in_flight) {
      ASSERT_EQ(work[last + 1].first->await(number).refusal(), "");
    }
    for (std::size_t i = last + 2; i < std::size(work); ++i) must(*work[i].first, work[i].second);
    row_ids.push_back(answers[0].table_id());

    Client reader = teacher();
    ASSERT_EQ(ada.welcome().seat(), 2);
    ASSERT_EQ(reader.table().rows_size(), round + 1);
    for (int i = 0; i <= round; ++i) {
      ASSERT_EQ(reader.table().rows(i).id(), row_ids[i]);
      ASSERT_EQ(reader.table().rows(i).cells(0).number(), i);
    }
    ASSERT_EQ(piece_ids(reader.frame()).size(), 3 + round + 1);
    const proto::Responses::Response response = must(reader, "read_responses {}").responses().responses(0);
    ASSERT_EQ(response.value(), round);
    ASSERT_EQ(response.nickname(), "Ada " + n);
  }
  expect_sound_database();
}

TEST_F(Durability, ALessonMovesToAnotherServerAsOneFile) {
  open(atwood, true);
  Client host = teacher();
  run_to(host, 120);
  must(host, "pause {}");
  host.next_frame();
  must(host, "save_as { name: 'Half a second' }");
  const std::vector<std::uint64_t> steps = recorded_steps(host);

  const TemporaryFolder files;
  const std::string file = files.path() / "monday.ropelab";
  const auto run = [&](std::vector<std::string> arguments, int status) {
    arguments.insert(arguments.end(), {"--server", url});
    Process program("ropelab", arguments, key);
    EXPECT_EQ(program.wait(), status) << program.err();
    return status == 0 ? program.out() : program.err();
  };
  EXPECT_THAT(run({"export", file, "--code", "QQQQQQ"}, 2), HasSubstr("no lesson with that code"));
  EXPECT_TRUE(std::filesystem::is_empty(files.path()));
  run({"export", file, "--code", code}, 0);
  EXPECT_THAT(run({"export", file, "--code", code}, 2), HasSubstr("exists already"));

  server.reset();
  std::filesystem::remove_all(folder.path());
  key = "another key";
  start();
  code = run({"import", file}, 0).substr(0, 6);
  Client heir = teacher();
  EXPECT_TRUE(saves(heir).contains("Half a second"));
  std::vector<std::uint64_t> copied = recorded_steps(heir);
  copied.resize(steps.size());
  EXPECT_EQ(copied, steps);

  std::filesystem::resize_file(file, std::filesystem::file_size(file) - 1);
  EXPECT_THAT(run({"import", file}, 2),
              HasSubstr("monday.ropelab: The file cannot be imported: it is damaged"));
  EXPECT_THAT(run({"import", files.path()}, 2), HasSubstr("Is a directory"));
  EXPECT_THAT(run({"import", file + "x"}, 2), HasSubstr("No such file"));
  EXPECT_EQ(Client(url, "desk", Client::teacher(key)).desk().lessons_size(), 1);
}

}  // namespace
}  // namespace ropelab
