#pragma once

#include <functional>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "proto/messages.pb.h"
#include "server/lesson/work/disk.hpp"

namespace ropelab {

class Room;

// The part of a command that needs the database. The command is answered when it is done, and each
// step may throw a Refusal. If the answer is lost in a crash, the repeated command runs again.
struct Errand {
  using Work = std::function<proto::Answer(Disk&)>;

  Work work;                                        // On a worker, while the lesson goes on.
  std::function<void(Room&, proto::Answer&)> then;  // If given, afterwards on the lesson's strand.
  bool after_save = false;                          // The lesson as it is now is saved first.
};

// For work that is nothing but reading and writing.
inline Errand::Work on_disk(std::function<proto::Answer(Database&)> work) {
  return [work = std::move(work)](Disk& disk) { return disk.ask(work); };
}

inline void check_errands(std::size_t waiting) {
  if (waiting < limits::errands) return;
  throw Refusal("Too much at once: " + std::to_string(limits::errands) + " requests can wait for the disk.");
}

inline proto::Answer refusing(const std::string& cause) {
  proto::Answer answer;
  answer.set_refusal(cause);
  return answer;
}

}  // namespace ropelab
