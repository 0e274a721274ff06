// The commands about who is in the lesson. Who may send each is in commands.cpp.
#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

void rename_student(Request& request);
void remove_student(Request& request);
void ask_for_seat(Request& request);
void give_seat_back(Request& request);

}  // namespace ropelab
