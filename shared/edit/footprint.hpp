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

bool is_writing(const Part& part);

using Benches = std::vector<const Draft*>;

// A short move that takes a box to a place which is clear on all those benches, and within their edges.
// Only writing keeps clear of other writing.
std::optional<Point> shift_to_room(const Box& box, const Benches& benches, bool writing = false);
// The same for some of a draft's pieces, if they were moved `by` that much first. Returns the whole move, or
// refuses.
Point way_to_room(const Draft& source, const Ids& ids, Point by, const Benches& benches);
// Whether they would be in nothing's way there. They may stand on something.
bool fits_at(const Draft& source, const Ids& ids, Point by, const Benches& benches);

}  // namespace ropelab::edit
