// The room that pieces take up on the bench, roughly and generously.
#pragma once

#include "edit/draft.hpp"

namespace ropelab::edit {

struct Box {
  Point low;
  Point high;
};

// Of pieces that have a state.
Box bounds(const Draft& bench, const Ids& ids);

// A short move that takes a box to a place which is clear on all those benches, and within their edges.
std::optional<Point> shift_to_room(const Box& box, const std::vector<const Draft*>& benches);

}  // namespace ropelab::edit
