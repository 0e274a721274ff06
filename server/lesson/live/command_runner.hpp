#pragma once

#include <utility>

#include "server/lesson/commands/request.hpp"
#include "server/lesson/common/metrics.hpp"
#include "server/lesson/live/commits.hpp"

namespace ropelab {

// A command that is answered when its DiskTask has run.
struct PendingCommand {
  SeatId seat;
  std::uint64_t number;
  bool remembered;
  DiskTask task;
};

// Applies each of a seat's commands once, however often it is sent, and answers it.
class CommandRunner {
 public:
  CommandRunner(Lesson& lesson, Commits& commits, const Clock& clock, Metrics& metrics)
      : lesson_(lesson), commits_(commits), clock_(clock), metrics_(metrics) {}

  void run(Seat& seat, const proto::Command& command);
  std::vector<PendingCommand> take_pending() { return std::exchange(pending_, {}); }
  void finish(const PendingCommand& command, proto::Answer outcome, double task_seconds);

 private:
  void answer(Seat& seat, const proto::Answer& answer, bool remembered, bool is_work);

  Lesson& lesson_;
  Commits& commits_;
  const Clock& clock_;
  Metrics& metrics_;
  std::vector<PendingCommand> pending_;
};

}  // namespace ropelab
