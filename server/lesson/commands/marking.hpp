// Handing in, marking and returning.
#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

void change_homework(Request& request);
void hand_in(Request& request);
void watch_marks(Request& request);
void mark_answer(Request& request);
void mark_paper(Request& request);
void return_papers(Request& request);

}  // namespace ropelab
