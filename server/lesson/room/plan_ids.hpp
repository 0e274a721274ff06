// The ids of a lesson's steps, questions and columns.
#pragma once

#include "server/lesson/room/room.hpp"

namespace ropelab {

// A plan that is to follow the room's. Whatever the room does not know, or cannot take for the same thing,
// gets a new id.
proto::Plan with_ids(proto::Plan plan, Room& room);
std::uint32_t new_plan_id(Room& room);

std::optional<std::uint32_t> place_of_step(const proto::Plan& plan, StepId step);
std::optional<std::uint32_t> place_of_question(const proto::Plan& plan, std::uint32_t question);
const proto::Question* find_question(const Room& room, std::uint32_t id);  // Outside the plan too.
proto::Column as_planned(proto::Column column);                            // A plan's, as a table holds it.

}  // namespace ropelab
