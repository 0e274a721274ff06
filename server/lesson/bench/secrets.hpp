// What a scene's rules hide, and how it is kept from everybody but a teacher.
#pragma once

#include <set>
#include <string>

#include "proto/messages.pb.h"

namespace ropelab {

using Hidden = std::set<std::string>;  // Names, as in Rules.hidden.

Hidden hidden_in(const proto::Scene& scene);
bool can_be_hidden(std::string_view name);
bool is_reading(std::string_view name);  // And not a value that somebody set.

// Takes out what is named, and the readings that would only spell a hidden value out, such as the
// weight arrow of a hidden mass. What instruments measure stays, unless it is named too.
// The scene's rules then list these names, so that a blank is not taken for a zero.
void veil(proto::Snapshot& snapshot, const Hidden& hidden);
void veil(proto::Frame& frame, const Hidden& hidden);

}  // namespace ropelab
