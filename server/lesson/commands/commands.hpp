#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

// What happens when a command comes a second time.
enum class Repeat {
  is_answered,
  // It needs the database, and a crash may have come between the saving of its number and its errand.
  runs_unless_remembered,
  runs_again,  // It changes nothing, and its answer is too large to remember.
};
Repeat repeat_of(const proto::Command& command);

// Checks the seat's right to the command and applies it; or throws a Refusal.
void apply_command(Request& request);

}  // namespace ropelab
