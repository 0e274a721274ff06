#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

// It changes nothing, and its answer is too large to remember; so a repeat of it runs again.
bool only_reads(const proto::Command& command);

// Checks the seat's right to the command and applies it; or throws a Refusal.
void apply_command(Request& request);

}  // namespace ropelab
