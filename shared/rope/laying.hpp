#pragma once

#include <vector>

#include "rope/route.hpp"

namespace ropelab::engine {

// The route through nodes as authored. Each wrap's `sweep` comes in as its whole turns, and an end that
// is wound on a rim is placed by them, unless it lies on the rim already. Where a span crosses a table it
// bends round the corner; it passes in front of anything else.
Route lay_route(const Scenery& scenery, std::vector<Node> nodes, bool loop);

// The route of a rope that lies along a line of points, once it is pulled tight.
Route thread_route(const Scenery& scenery, const std::vector<Vec>& line, bool loop);

// Ties an end to the place on a wheel's rim that is nearest to it.
void tie_to_rim(Node& end, const Wheel& wheel);

}  // namespace ropelab::engine
