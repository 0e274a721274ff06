#pragma once

#include "world/rig.hpp"
#include "world/world.hpp"

namespace ropelab::engine {

// See World::spot. Refuses a piece that has no body.
std::optional<Spot> find_spot(const Rig& rig, int piece, Vec at, double reach, bool clamp);

}  // namespace ropelab::engine
