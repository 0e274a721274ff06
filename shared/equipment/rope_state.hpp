// Between a cord and its two written forms: the scene's `Rope`, and the snapshot's `RopeState`.
#pragma once

#include "equipment/flexible.hpp"

namespace ropelab::engine {

// Null if no piece has that id, or if rope cannot run round it.
const Wheel* find_wheel(const Surroundings& around, const std::string& id, unsigned corner);

void write_state(const CordState& state, const proto::Scene& scene, proto::RopeState& written);
// The ends are tied, but still lie where the state has them.
CordState read_state(const proto::RopeState& state, const std::array<Fastening, 2>& ends, bool loop,
                     const Surroundings& around, const Check& check);

// Writes the route's wraps, ends and length over the rope's own.
void describe_route(const Route& route, const proto::Scene& scene, proto::Rope& rope);

}  // namespace ropelab::engine
