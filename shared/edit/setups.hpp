// How a change reaches the set-up of a bench that has left it, by playing or by a cut or a hook by hand.
#pragma once

#include "edit/draft.hpp"
#include "proto/edits.pb.h"

namespace ropelab::edit {

bool has_left(const Draft& bench, const Draft& setup);

// The set-up with those pieces' mechanisms as they stand on the bench, at their starting speeds. With
// `keep_locked`, locked pieces stay as they started, or it refuses.
Draft with_mechanisms(const Draft& setup, const Draft& bench, const Ids& pieces, bool keep_locked);

// The set-up after an edit that led to `bench`, and touched those pieces there.
Draft edited_setup(const Draft& setup, const proto::Edit& edit, const Draft& bench, const Ids& touched,
                   bool keep_locked);

void take_rules(const Draft& bench, Draft& setup);

}  // namespace ropelab::edit
