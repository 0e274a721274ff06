#pragma once

#include <vector>

#include "mechanics/vec.hpp"

namespace ropelab::engine {

// Where equal beads on equal links hang at rest between two ends, which are the first and the last of them.
std::vector<Vec> hang_beads(Vec from, Vec to, int links, double link_length);

}  // namespace ropelab::engine
