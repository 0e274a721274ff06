// Edits of a puzzle's goals.
#pragma once

#include "edit/draft.hpp"
#include "proto/edits.pb.h"

namespace ropelab::edit {

void set_goals(Draft& bench, const proto::ChangeSettings::Goals& goals);
void drop_lost_goals(Draft& bench);  // A goal goes with its cogwheel, and the par with the last goal.

// Refuses a student's change that gives goals, or alters those that were given.
void check_given_goals(const Draft& before, const Draft& after);

}  // namespace ropelab::edit
