// Asking and answering. An answer belongs to its question's id, and is never dropped.
#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

void ask_question(Request& request);
void respond(Request& request);
void set_poll(Request& request);
void read_responses(Request& request);

void close_quick_question(Lesson& lesson);
// Before `next` replaces the lesson's plan: answers to what it no longer asks stay under their own question.
void set_questions_aside(Lesson& lesson, const proto::Plan& next);

}  // namespace ropelab
