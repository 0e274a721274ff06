#include <iostream>
#include <thread>

#include "client/cli/frame_report.hpp"
#include "client/native/client.hpp"
#include "say/command_line.hpp"
#include "say/common.hpp"
#include "sync/recording.hpp"

namespace ropelab::cli {

void replay(const LessonOptions& lesson, std::uint32_t bench, const ReadingsOptions& readings) {
  Client desk(lesson.server, "desk", Client::teacher(lesson.key));
  RecordingReader recording;
  FrameReport report(readings);
  proto::Command read;
  read.mutable_read_recording()->set_code(lesson.code);
  read.mutable_read_recording()->set_bench(bench);

  for (bool waited = false; std::cout;) {
    const proto::Answer answer = desk.command(read);
    if (!answer.refusal().empty()) throw Refusal(say::as_told(answer.refusal()));
    recording.add(answer.recording());
    read.mutable_read_recording()->set_after(answer.recording().last());
    while (recording.next()) {
      if (recording.after_gap()) std::cerr << "ropelab: the recording has a gap where saving failed\n";
      report.add(recording.frame(), recording.moved());
      if (report.finished()) return;
    }
    if (answer.recording().more()) continue;
    if (waited) break;
    // The last second of a live lesson may not have been saved yet.
    std::this_thread::sleep_for(std::chrono::milliseconds(1200));
    waited = true;
  }
  if (!recording.frame().has_snapshot()) throw Refusal(say::bench_never_visited());
  std::cerr << "ropelab: the recording ends here\n";
}

}  // namespace ropelab::cli
