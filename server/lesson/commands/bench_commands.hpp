// The commands that act on the sender's own bench. Who may send each is in commands.cpp.
#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

void grab(Request& request);
void cut(Request& request);
void hook(Request& request);
void unhook(Request& request);
void remove_piece(Request& request);
void apply_edit(Request& request);
void vary(Request& request);
void load_scene(Request& request);
proto::Scene exported_scene(Request& request);  // The set-up, unless an ExportScene asks for something else.
void export_scene(Request& request);
void undo_change(Request& request);
void write_in_table(Request& request);

}  // namespace ropelab
