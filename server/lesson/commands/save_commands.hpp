// A lesson's commands for its named saves. Who may send each is in commands.cpp.
#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

void save_as(Request& request);
void rename_save(Request& request);
void delete_saves(Request& request);

SeatId owner_of_save(const Lesson& lesson, SeatId saver);  // Saves follow a student who is given a seat back.

}  // namespace ropelab
