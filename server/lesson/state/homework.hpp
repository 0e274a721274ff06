// Homework is a lesson in which each student has a bench of their own, and goes through the plan alone. The
// demonstration bench is left to the teacher and the preview, and the class's step is merely that bench's.
#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

// Each of these may throw a Refusal.
proto::Homework checked_homework(proto::Homework homework);  // With its defaults filled in.
proto::Plan without_steps_for_two(proto::Plan plan);
void make_homework(Lesson& lesson, const proto::Homework& homework);  // Of a new lesson, as the last thing.
void give_own_bench(Lesson& lesson, Seat& seat);  // Unless they have one, or are no student.

}  // namespace ropelab
