// Going through a lesson's plan, and its questions.
#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

void begin_step(Room& room, std::uint32_t step, bool keep_benches, SeatId by);  // For the whole class.

void go_to_step(Request& request);
void respond(Request& request);
void set_poll(Request& request);
void read_responses(Request& request);
void change_plan(Request& request);

}  // namespace ropelab
