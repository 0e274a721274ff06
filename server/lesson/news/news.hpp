// What each role is told of a lesson, apart from frames.
#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

proto::Welcome welcome_for(const Lesson& lesson, const Seat& seat);
proto::Roster roster_of(const Lesson& lesson, bool for_teacher);
proto::Roster nameless_teachers_of(const Lesson& lesson);  // For a projector, to pick out their pointers.
proto::Classroom classroom_of(const Lesson& lesson, bool for_teacher, Time now);
// In homework.
proto::Roster without_classmates(proto::Roster roster, const Seat& seat);
proto::Classroom without_classmates(proto::Classroom classroom, const Seat& seat);
proto::Place place_of(const Lesson& lesson, const Seat& seat);

// Students get only the step that they are at, since a later task may give an answer away.
proto::Plan plan_of(const Lesson& lesson, std::uint32_t step, bool for_teacher);
proto::Plan tasks_for_guest(const Lesson& lesson);  // As far as the class has come.
proto::Poll poll_of(const Lesson& lesson, std::uint32_t step, bool for_teacher);
proto::Poll quick_poll_of(const Lesson& lesson, bool for_teacher);
// What a student is sent in place of those polls' revealed solutions that follow an unknown, by the
// question's place in its step.
std::map<int, proto::Solution> own_solutions(const Lesson& lesson, const Seat& seat, bool quick);

}  // namespace ropelab
