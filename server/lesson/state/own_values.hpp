// Each group's own values of a scene's unknowns, and so its own right answers.
#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

// What a group's bench is given in place of that. The demonstration bench takes it as it is.
proto::Snapshot with_own_values(const Lesson& lesson, BenchId bench, proto::Snapshot snapshot);
// The same for a set-up from another bench, whose values the demonstration bench must not take either.
proto::Snapshot as_handed_to(const Lesson& lesson, BenchId bench, proto::Snapshot snapshot);

// A quick question's solution is for the teacher's bench as it is now, and the tally keeps that value.
void tie_quick_question(const proto::Scene& scene, const proto::Solution& solution,
                        proto::ClassState::Tally& tally);

// Nothing unless the solution follows an unknown. The first goes by the seat's bench as it is now, and the
// second by what that was when the seat answered, if it has.
std::optional<double> right_number_now(const Lesson& lesson, const proto::Question& question,
                                       const Seat& seat);
std::optional<double> right_number(const Lesson& lesson, const proto::Question& question, const Seat& seat);

// The plan is about to become that one, perhaps with solutions mended.
void revise_right_numbers(Lesson& lesson, const proto::Plan& next);

}  // namespace ropelab
