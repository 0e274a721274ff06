// A bench's accuracies and unknowns.
#pragma once

#include "edit/draft.hpp"
#include "proto/edits.pb.h"

namespace ropelab::edit {

// Also refuses a range with a value that the engine would not take.
void check_uncertainty(const proto::Snapshot& bench);
void set_uncertainty(Draft& bench, const proto::ChangeSettings::Uncertainty& wanted);

}  // namespace ropelab::edit
