// A lesson's commands for its recordings. Who may send each is in commands.cpp.
#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

void read_recording(Request& request);
void read_timeline(Request& request);
void carry_on(Request& request);

}  // namespace ropelab
