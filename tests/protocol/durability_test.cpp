#include <random>
#include <set>

#include "storage/database.hpp"
#include "sync/recording.hpp"
#include "tests/protocol/served.hpp"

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
