// All of one student's work, in one message.
#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

void read_report(Request& request);

}  // namespace ropelab
