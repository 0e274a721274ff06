#pragma once

#include "base/refusal.hpp"
#include "server/lesson/state/lesson.hpp"
#include "server/lesson/work/disk_work.hpp"

namespace ropelab {

// So that it fits a message, and the connection has room for what follows it.
inline constexpr std::size_t largest_answer_bytes = limits::message_bytes - (1 << 17);

// The part of a command that needs the database. The command is answered when it is done, and each step may
// throw a Refusal. If the answer is lost in a crash, the repeated command runs again.
struct DiskTask {
  DiskWork work;                                      // On a worker, while the lesson goes on.
  std::function<void(Lesson&, proto::Answer&)> then;  // If given, afterwards on the lesson's strand.
  bool after_save = false;                            // The lesson as it is now is saved first.
};

// A command on its way through a lesson. Its handler changes the lesson and fills in the answer or leaves a
// DiskTask; or it throws a Refusal, and has changed nothing.
struct Request {
  BenchId bench_id() const { return lesson.bench_of(seat); }
  Bench& bench() const { return lesson.bench(bench_id()); }
  // Since the sender saw it, the bench has been replaced, or has gone to another step. Run 0 names none.
  bool is_for_another_bench() const {
    return command.has_bench() && command.run() != 0 &&
           command.run() < lesson.progress(bench_id()).first_run();
  }
  Actor actor() const { return {seat.id(), !seat.is_teacher()}; }

  const proto::Command& command;
  Seat& seat;
  Lesson& lesson;
  Time now;
  proto::Answer answer;
  std::optional<DiskTask> disk_task;
  bool is_work = true;  // It is answered only once it is on the disk. Motion is not.
};

}  // namespace ropelab
