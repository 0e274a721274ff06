// Where a piece goes that is connected from afar.
#pragma once

#include "world/carrying.hpp"

namespace ropelab::engine {

struct Bringing {
  Cargo cargo;
  Displacement move;
  std::optional<std::size_t> end;  // If only this end of a rope, spring or chain moves.
};

// The nearest place at port b where a's piece lands on nothing else. If there is none, b may come to a
// instead, or else this throws a Refusal that names what is in the way. Nothing, if neither can be moved.
std::optional<Bringing> plan_bringing(const Rig& rig, PortOf a, PortOf b);

}  // namespace ropelab::engine
