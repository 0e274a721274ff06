// The ids of a lesson's steps, questions and columns.
#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

// A plan that is to follow the lesson's. Whatever the lesson does not know, or cannot take for the same
// thing, gets a new id.
proto::Plan with_ids(proto::Plan plan, Lesson& lesson);
std::uint32_t new_plan_id(Lesson& lesson);

std::optional<std::uint32_t> place_of_step(const proto::Plan& plan, StepId step);
std::optional<std::uint32_t> place_of_question(const proto::Plan& plan, std::uint32_t question);
const proto::Question* find_question(const Lesson& lesson, std::uint32_t id);  // Outside the plan too.
proto::Column as_planned(proto::Column column);  // A plan's, as a table holds it.

}  // namespace ropelab
