// The server on a small file system of the test's own, which really fills.
#include <sched.h>
#include <sys/mount.h>

#include <random>

#include "storage/database.hpp"
#include "tests/protocol/served.hpp"

namespace ropelab {
namespace {

namespace fs = std::filesystem;

class FullDisk : public Served {
 protected:
  // In namespaces of this process's own, so it needs no rights and leaves nothing mounted.
  void SetUp() override {
    const std::string user = std::to_string(getuid());
    const std::string group = std::to_string(getgid());
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) GTEST_SKIP() << "no namespaces: " << std::strerror(errno);
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user + ' ' + user + " 1";
    std::ofstream("/proc/self/gid_map") << group + ' ' + group + " 1";
    if (mount("tmpfs", folder.path().c_str(), "tmpfs", 0, "size=80m") != 0)
      GTEST_SKIP() << "no tmpfs: " << std::strerror(errno);
  }

  void TearDown() override {
    server.reset();
    umount2(folder.path().c_str(), MNT_DETACH);
  }

  void fill() const {
    std::ofstream other(folder.path() / "another program's", std::ios::app);
    const std::string block(4096, 'x');
    while (other << block << std::flush) {
    }
    ASSERT_EQ(fs::space(folder.path()).available, 0);
  }

  // With a recording of 20 MB that does not compress.
  void store_large_lesson() const {
    Database database(folder.path());
    Recordings recordings = database.recordings(database.past_lessons().with_code(code).value(), 0);
    std::mt19937 random(3);
    for (std::uint64_t ms = 100'000; ms < 300'000; ms += 1000) {
      ChunkRecord chunk{ms, ms, std::string(100'000, 0)};
      std::ranges::generate(chunk.bytes, std::ref(random));
      recordings.put(chunk);
    }
  }

  bool health_says(const std::string& words) const {
    return eventually([&] {
      const std::string reply = get("/healthz");
      return reply.starts_with("HTTP/1.1 200") && reply.ends_with("\n" + words + "\n");
    });
  }
};

TEST_F(FullDisk, TheServerStartsAndDeletingGivesRoomBack) {
  start();
  open(atwood);
  student("Zoë Old");
  const std::string old = code;
  server->stop(SIGTERM);
  store_large_lesson();
  start();
  open(atwood);
  for (const int signal : {SIGTERM, SIGKILL, SIGTERM}) {
    server->stop(signal);
    fill();
    ASSERT_NO_FATAL_FAILURE(start());
    EXPECT_TRUE(health_says("saving fails: the disk is full"));
  }
  fill();
  Client host = teacher();
  const std::uint64_t removal = host.send(from_text<proto::Command>("remove { piece: 'cord' }"));
  Client desk(url, "desk", Client::teacher(key));
  EXPECT_THAT(ask(desk, "open_lesson { ready_scene: 'gears' }").refusal(), HasSubstr("disk is full"));

  must(desk, "delete_lesson { code: '" + old + "' }");
  EXPECT_FALSE(holds(folder.path(), "Zoë Old"));
  EXPECT_GT(fs::space(folder.path()).available, 18'000'000);
  EXPECT_EQ(host.await(removal).refusal(), "");
  EXPECT_TRUE(health_says("ok"));
  EXPECT_GT(metric("disk_reserve_bytes"), 31 << 20);
  server->stop(SIGKILL);
  start();
  EXPECT_EQ(piece_ids(teacher().frame()).size(), 3);
}

TEST_F(FullDisk, ASignalSavesWhatWaitedOutOfTheReserve) {
  start();
  open(atwood);
  server->stop(SIGTERM);
  fill();
  start();
  fill();
  Client host = teacher();
  host.send(from_text<proto::Command>("remove { piece: 'cord' }"));
  ASSERT_TRUE(eventually([&] { return piece_ids(host.next_frame()).size() == 3; }));
  EXPECT_EQ(metric("saves_total"), 0);
  EXPECT_EQ(server->stop(SIGTERM), 0);
  start();
  EXPECT_EQ(piece_ids(teacher().frame()).size(), 3);
}

// Status 2 would make systemd give up.
TEST_F(FullDisk, AFirstStartFailsSoThatItIsTriedAgain) {
  fill();
  Process refused("ropelab-server", flags("0", folder.path()));
  EXPECT_EQ(refused.wait(), 1);
  EXPECT_THAT(refused.err(), HasSubstr("Make room"));
  fs::remove(folder.path() / "another program's");
  start();
}

}  // namespace
}  // namespace ropelab
