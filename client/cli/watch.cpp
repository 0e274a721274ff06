#include <iostream>
#include <thread>

#include "client/cli/frame_report.hpp"
#include "client/native/client.hpp"

namespace ropelab::cli {
namespace {

using namespace std::chrono_literals;

void outlast_restart(Client& client) {
  constexpr int attempts = 20;
  for (int attempt = 1;; ++attempt) {
    std::this_thread::sleep_for(500ms);
    try {
      return client.rejoin();
    } catch (const ConnectionLost&) {
      if (attempt == attempts) throw;
    }
  }
}

}  // namespace

void watch(const LessonOptions& lesson, const ReadingsOptions& readings, bool own_engine) {
  proto::Hello hello = Client::student(lesson.name);
  if (own_engine) hello.clear_delta_format();  // Forces are best worked out from exact places.
  Client client(lesson.server, lesson.code, hello);
  FrameReport report(readings, own_engine);
  report.add(client.frame(), true);
  if (!report.finished() && !client.frame().playing()) {
    std::cerr << "ropelab: the bench is paused; waiting for it to play\n";
  }
  if (own_engine && !client.frame().snapshot().scene().rules().hidden().empty()) {
    std::cerr << "ropelab: the teacher has hidden values, so only the server's frames are reported\n";
  }
  while (!report.finished() && std::cout) {
    const std::uint32_t bench = client.place().bench();
    try {
      client.next_frame();
    } catch (const ConnectionLost&) {
      outlast_restart(client);
    }
    if (client.place().bench() != bench) report.change_bench();
    report.add(client.frame(), client.moved());
  }
}

}  // namespace ropelab::cli
