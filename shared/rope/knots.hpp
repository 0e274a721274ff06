// A full turn round a cogwheel's hub grips with no tension in the tail, as does an end wound on a rim.
#pragma once

#include "rope/chain.hpp"
#include "rope/route.hpp"

namespace ropelab::engine {

bool could_knot(const Node& node);

// For a rope that is being laid: its knots are tied, and its slack is shared among its straight parts.
Route knotted(Route route);
// Each new knot takes hold of the cord where that lies nearest to the hub.
void tie_knots(Route& route, const std::vector<Particle>& cord);
// Lets go of those that have been unwound, and surveys the route.
void undo_knots(Route& route);

// A knot grips at once, but the shape is drawn round the hub over a moment, so that a loose loop does not
// jump. Until then the shape sees a route on which only the drawn part is a knot.
void draw_knots_snug(Route& route);
std::optional<Route> with_undrawn_parts(const Route& route);

template <class Use>
void as_shaped(const Route& route, Use use) {
  const std::optional<Route> undrawn = with_undrawn_parts(route);
  use(undrawn ? *undrawn : route);
}

}  // namespace ropelab::engine
