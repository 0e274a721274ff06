#pragma once

#include <functional>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "proto/messages.pb.h"
#include "storage/database.hpp"

namespace ropelab {

class Room;

// The part of a command that needs the database. The command is answered when it is done, and each
// step may throw a Refusal. If the answer is lost in a crash, the repeated command runs again.
struct Errand {
  std::function<proto::Answer(Database&)> work;     // On the database's thread.
  std::function<void(Room&, proto::Answer&)> then;  // If given, afterwards on the lesson's loop.
  bool after_save = false;                          // The lesson as it is now is saved first.
};

inline void check_errands(std::size_t waiting) {
  if (waiting < limits::errands) return;
  throw Refusal("Too much at once: " + std::to_string(limits::errands) + " requests can wait for the disk.");
}

}  // namespace ropelab
