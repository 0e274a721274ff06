// Lessons side by side on the real server, with one event loop and one worker.
#include <future>

#include "base/limits.hpp"
#include "tests/protocol/served.hpp"

namespace ropelab {
namespace {

class Neighbours : public Served {
 protected:
  Neighbours() { threads = "1"; }

  // Checking it lays 200 m of slack rope a hundred times, which takes far longer than any of these tests.
  static std::string heavy_plan() {
    std::string ropes;
    for (int i = 0; i < 20; ++i) {
      const std::string y = " y: " + std::to_string(1 + i * 0.5) + " }";
      ropes.append(" equipment { id: 'r").append(std::to_string(i)).append("' rope { length: 10");
      ropes.append(" a_at { x: -5").append(y).append(" b_at { x: 4").append(y).append(" } }");
    }
    std::string plan = "plan { version: 1 title: 'Heavy'";
    for (int i = 0; i < limits::plan_steps; ++i) {
      plan.append(" steps { title: 'Step' scene { version: 1").append(ropes).append(" } }");
    }
    return plan + " }";
  }

  void make_busy(Client& host) const {
    const double commands = metric("commands_total");
    host.send(from_text<proto::Command>("change_plan { " + heavy_plan() + " }"));
    ASSERT_TRUE(eventually([&] { return metric("commands_total") > commands; }));
  }

  // A lesson in which everything that crosses between threads happens.
  void teach(const std::string& title) const {
    Client desk(url, "desk", Client::teacher(key));
    const std::string scene = "scene { " + gear_train + " rules { hidden: 'scene.gravity' } }";
    const std::string own = must(desk, "open_lesson { play: true " + scene + " }").code();
    const std::string coded = " { code: '" + own + "' ";
    Client host(url, own, Client::teacher(key));
    Client ada(url, own, Client::student("Ada"));
    run_to(ada, 120);
    must(ada, grab("last", 0.25, 1));
    ada.point(0.3, 1);
    EXPECT_GT(must(ada, "read_recording {}").recording().chunks_size(), 0);
    must(ada, "save_as { name: 'Kept' }");
    must(host, "carry_on { ms: 200 }");
    must(host, "keep_plan { plan { version: 1 title: 'Plan' steps { title: 'Step' " + scene + " } } }");
    must(host, "form_groups { size: 1 }");
    ada.rejoin();
    must(desk, "rename_lesson" + coded + "title: '" + title + "' }");
    host.rejoin();
    EXPECT_EQ(host.welcome().title(), title);

    proto::Command import;
    import.mutable_import_lesson()->set_part(must(desk, "export_lesson" + coded + "}").file());
    import.mutable_import_lesson()->set_last(true);
    EXPECT_EQ(desk.command(import).refusal(), "");
    must(desk, "delete_lesson" + coded + "}");
    EXPECT_THAT([&] { run_to(ada, UINT64_MAX); }, testing::ThrowsMessage<Refusal>(HasSubstr("deleted")));
  }
};

TEST_F(Neighbours, AndASignalWaitForNoHeavyCommand) {
  open(atwood);
  const std::string busy_code = code;
  Client busy = teacher();
  Client desk(url, "desk", Client::teacher(key));
  desk.send(from_text<proto::Command>("keep_plan { " + heavy_plan() + " }"));
  open(gear_train, true);
  Client neighbour = teacher();
  must(busy, "single_step { steps: 7 }");
  make_busy(busy);

  run_to(neighbour, neighbour.frame().step() + 48);
  must(neighbour, "single_step { steps: 1 }");
  const std::uint64_t step = neighbour.next_frame().step();
  EXPECT_EQ(server->stop(SIGTERM), 0) << server->err();
  EXPECT_THAT(server->err(), HasSubstr("still busy"));

  start();
  EXPECT_EQ(teacher().frame().step(), step);
  proto::Hello hello = Client::teacher(key);
  hello.set_seat_token(busy.welcome().seat_token());
  const Client back(url, busy_code, hello);
  EXPECT_EQ(back.frame().step(), 7);
  EXPECT_EQ(back.welcome().last_command(), 1);
  const Client desk_again(url, "desk", Client::teacher(key));
  EXPECT_TRUE(std::ranges::none_of(desk_again.desk().plans(), &proto::PlanSummary::own));
}

TEST_F(Neighbours, WhatIsSentToABusyLessonWaitsInTheSendersSocket) {
  open(atwood);
  Client busy = teacher();
  make_busy(busy);
  EventLoop loop;
  Socket eager(loop, url, code, [](std::string_view) {});
  eager.send(from_text<proto::ClientMessage>("hello { protocol: 1 nickname: 'Eager' }").SerializeAsString());
  for (int i = 0; i < 40; ++i) eager.send(std::string(limits::message_bytes, 'x'));
  EXPECT_FALSE(loop.run_until([&] { return !eager.sending(); }, 1s));
  EXPECT_TRUE(eager.open());
}

TEST_F(Neighbours, DoEverythingAtOnce) {
  server.reset();
  threads = "3";
  start();
  std::vector<std::future<void>> lessons;
  for (const char* title : {"One", "Two", "Three", "Four", "Five", "Six"}) {
    lessons.push_back(std::async(std::launch::async, [this, title] { teach(title); }));
  }
  for (std::future<void>& lesson : lessons) lesson.get();
  EXPECT_EQ(Client(url, "desk", Client::teacher(key)).desk().lessons_size(), 6);
  EXPECT_EQ(server->stop(SIGTERM), 0) << server->err();
}

}  // namespace
}  // namespace ropelab
