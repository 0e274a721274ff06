// Going through a lesson's plan, and changing it on the way.
#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

void begin_plan(Lesson& lesson, const proto::Plan& plan);  // In a new lesson.

void go_to_step(Request& request);
void start_step_afresh(Request& request);
void read_lessons_plan(Request& request);
void change_plan(Request& request);

}  // namespace ropelab
