// The commands that run the class. Who may send each is in commands.cpp.
#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

void send_scene(Request& request);
void reset_all(Request& request);
void gather_class(Request& request);
void set_control(Request& request);
void visit(Request& request);
void ask_for_help(Request& request);
void change_code(Request& request);
void end_lesson(Request& request);
void spotlight(Request& request);
void show_replay(Request& request);
void share_replay(Request& request);

}  // namespace ropelab
