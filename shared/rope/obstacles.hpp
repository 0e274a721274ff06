// What the chain of a slack section meets, and on which side.
#pragma once

#include "rope/chain.hpp"
#include "rope/route.hpp"

namespace ropelab::engine {

// Gives the chain the wheels and tables that are near it and in its plane.
void choose_obstacles(Chain& chain, const Scenery& scenery, const Route& route, const Section& section,
                      int steps);

// The chain must pass each wheel on the same side as the route, and go round it as often. A link that
// has cut a thin wheel's corner is put right; anything worse returns false.
bool bring_into_agreement(Chain& chain, const Route& route, const Section& section);

}  // namespace ropelab::engine
