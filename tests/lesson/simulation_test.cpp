// Whole lessons on a bad network: messages are delayed and repeated, connections are cut with messages
// on the way, readers stall and the server restarts. ROPELAB_SEED picks another run.
#include <random>

#include "tests/lesson/classroom.hpp"
#include "tests/sync/precision.hpp"

namespace ropelab {
namespace {

// What a page does: it numbers its commands, and sends the unanswered again after reconnecting.
struct Student {
  Guest* connection = nullptr;
  std::string token;
  std::uint64_t last_number = 0;
  std::map<std::uint64_t, proto::ClientMessage> unanswered;
  std::deque<proto::ClientMessage> on_the_way;
};

class Simulation : public Classroom, public testing::WithParamInterface<int> {
 protected:
  bool one_in(int odds) { return random() % odds == 0; }

  void reconnect(Student& each) {
    const Guest* cut = each.connection;
    each.connection = &greet(code, "nickname: 'S' seat_token: '" + each.token + "'");
    if (cut) wing->disconnect(cut->visit);  // The server hears of it only now.
    each.token = each.connection->welcome().seat_token();
    each.on_the_way.clear();
    for (const auto& [number, message] : each.unanswered) each.on_the_way.push_back(message);
  }

  // Every row and every anchor is a count of the times that one command was applied.
  void issue(Student& each) {
    const int mark = ++issued;
    const std::string action =
        mark % 4 == 0
            ? "edit { place { piece { at { x: 3 y: " + std::to_string(mark * 0.02) + " } anchor {} } } }"
            : "change_table { put_row { cells { column: 1 number: " + std::to_string(mark) + " } } }";
    const auto number = ++each.last_number;
    each.on_the_way.push_back(each.unanswered[number] = from_text<proto::ClientMessage>(
                                  "command { number: " + std::to_string(number) + " " + action + " }"));
  }

  void deliver(Student& each, bool faulty) {
    while (!each.on_the_way.empty() && !(faulty && one_in(2))) {
      say(*each.connection, each.on_the_way.front());
      ASSERT_EQ(each.connection->last_answer().refusal(), "");
      if (faulty && one_in(10)) return reconnect(each);  // The answer is lost with the connection.
      each.unanswered.erase(each.connection->last_answer().number());
      if (!faulty || !one_in(5)) each.on_the_way.pop_front();
    }
  }

  std::mt19937 random;
  int issued = 0;
};

TEST_P(Simulation, EndsWithEverybodyAlikeAndEveryCommandAppliedOnce) {
  const char* chosen = std::getenv("ROPELAB_SEED");
  const int seed = GetParam() + (chosen ? std::stoi(chosen) : 0);
  std::cout << "seed " << seed << '\n';
  random.seed(seed);

  must(open(gear_train, true), "change_table { put_column {} }");
  std::vector<Student> students(6);
  for (Student& each : students) reconnect(each);
  for (int tick = 0; tick < 1200; ++tick) {
    for (Student& each : students) {
      if (one_in(30)) issue(each);
      if (one_in(40)) each.connection->stalled ^= true;
      if (one_in(200)) reconnect(each);
      deliver(each, true);
    }
    pass(Ticks(1));
    if (!one_in(300)) continue;
    wing->close();
    settle();
    crash();
    for (Student& each : students) each.connection = nullptr;
    for (Student& each : students) reconnect(each);
  }

  for (Student& each : students) {
    each.connection->stalled = false;
    deliver(each, false);
    EXPECT_TRUE(each.unanswered.empty());
  }
  pass(0.5s);
  Guest& truth = teacher();
  EXPECT_EQ(truth.table().rows_size(), issued - issued / 4);
  EXPECT_EQ(piece_ids(truth.frame()).size(), 3 + issued / 4);
  EXPECT_EQ(truth.roster().seats_size(), 1 + students.size());
  for (Student& each : students) {
    EXPECT_EQ(imprecision(each.connection->frame(), truth.frame()), "");
    EXPECT_EQ(each.connection->table().DebugString(), truth.table().DebugString());
    EXPECT_EQ(each.connection->roster().DebugString(), truth.roster().DebugString());
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Simulation, testing::Range(0, 4));

}  // namespace
}  // namespace ropelab
