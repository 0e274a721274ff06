// What each role is told of a room, apart from frames.
#pragma once

#include "server/lesson/room/room.hpp"

namespace ropelab {

proto::Welcome welcome_for(const Room& room, const Seat& seat);
proto::Roster roster_of(const Room& room, bool for_teacher);
proto::Roster nameless_teachers_of(const Room& room);  // For a projector, to pick out their pointers.
proto::Classroom classroom_of(const Room& room, bool for_teacher, Time now);
proto::Place place_of(const Room& room, const Seat& seat);

// Students get only the step that they are at, since a later task may give an answer away.
proto::Plan plan_of(const Room& room, std::uint32_t step, bool for_teacher);
proto::Poll poll_of(const Room& room, std::uint32_t step, bool for_teacher);
proto::Poll quick_poll_of(const Room& room, bool for_teacher);

}  // namespace ropelab
