// A class of real connections, and its teachers' keys.
#include <list>

#include "tests/protocol/served.hpp"

namespace ropelab {
namespace {

using ServedClass = Served;

TEST_F(ServedClass, ThirtyFiveClientsOnElevenBenchesEachSeeTheirOwnThroughAKill) {
  open(atwood);
  Client host = teacher();
  std::list<Client> students;
  for (int i = 0; i < 34; ++i) students.emplace_back(url, code, Client::student("S"));
  must(host, "form_groups { size: 3 }");
  // Twelve groups have formed; the last two are dealt out among the first ten.
  std::map<std::uint32_t, Client*> leaders;
  for (Client& each : students) {
    ASSERT_TRUE(eventually([&] { return each.next_frame(), each.place().bench() > 0; }));
    const std::uint32_t bench = each.place().bench();
    if (bench <= 10) leaders[bench] = &each;
    if (bench <= 10) continue;
    const std::uint32_t seat = each.welcome().seat();
    must(host,
         "move_student { seat: " + std::to_string(seat) + " group: " + std::to_string(1 + seat % 10) + " }");
    ASSERT_TRUE(eventually([&] { return each.next_frame(), each.place().bench() == 1 + seat % 10; }));
  }
  ASSERT_EQ(leaders.size(), 10);
  leaders[0] = &host;

  // Bench n hangs 3 + n kg against 2 kg.
  for (const auto& [bench, leader] : leaders) {
    must(*leader, "edit { change { piece { id: 'heavy' weight { mass: " + std::to_string(3 + bench) +
                      " } } fields: 'weight.mass' } }");
    must(*leader, "set_speed { speed: 0.05 }");
    must(*leader, "play {}");
  }
  const auto expect_own_bench = [](Client& client) {
    run_to(client, 1);
    const double heavy = 3 + client.place().bench();
    EXPECT_NEAR(reading(client.frame(), "cord.tension_a"), 2 * heavy * 2 * 0.98 / (heavy + 2), 2e-3);
  };
  expect_own_bench(host);
  for (Client& each : students) expect_own_bench(each);

  must(host, "freeze { on: true }");
  must(host, "save_as { name: 'Now everything is on the disk' }");
  server->stop(SIGKILL);
  start();
  for (Client& each : students) {
    const std::uint32_t bench = each.place().bench();
    each.rejoin();
    EXPECT_EQ(each.place().bench(), bench);
    EXPECT_THAT(ask(each, "reset {}").refusal(), HasSubstr("frozen"));
  }
  host.rejoin();
  must(host, "freeze {}");
  for (Client& each : students) {
    const std::uint64_t frozen_at = each.frame().step();
    run_to(each, frozen_at + 1);
    expect_own_bench(each);
  }
}

TEST_F(ServedClass, ATeachersKeyIsAddedRevokedAndReplacedWhileTheServerRuns) {
  const auto manage = [&](const std::string& verb, const std::string& name, int status = 0) {
    std::vector<std::string> arguments = {"teacher", verb, "--data", folder.path()};
    if (!name.empty()) arguments.push_back(name);
    Process program("ropelab-server", arguments);
    EXPECT_EQ(program.wait(), status) << program.err();
    return program.out().substr(0, program.out().rfind('\n'));
  };
  const auto works = [&] {
    try {
      return Client(url, "desk", Client::teacher(key)), true;
    } catch (const Refusal&) {
      std::this_thread::sleep_for(200ms);  // Or the server would take us for a guesser.
      return false;
    }
  };
  open(atwood);
  key = manage("add", "Room 12");
  ASSERT_TRUE(eventually(works));
  EXPECT_THAT([&] { teacher(); }, testing::ThrowsMessage<Refusal>(HasSubstr("another teacher")));
  open(gear_train);
  Client second = teacher();

  manage("revoke", "Room 12");
  manage("revoke", "Room 13", 2);
  EXPECT_EQ(manage("list", ""), "first\nRoom 12 (revoked)");
  EXPECT_THAT([&] { eventually([&] { return second.next_frame(), false; }); },
              testing::ThrowsMessage<Refusal>(HasSubstr("revoked")));
  EXPECT_FALSE(works());

  key = manage("add", "Room 12");
  ASSERT_TRUE(eventually(works));
  EXPECT_EQ(piece_ids(teacher().frame()).at(0), "first");
}

}  // namespace
}  // namespace ropelab
