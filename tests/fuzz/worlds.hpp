#pragma once

#include "base/refusal.hpp"
#include "tests/fuzz/mutator.hpp"
#include "world/world.hpp"

namespace ropelab {

// A world that was accepted must run. It may overflow, since its bench then goes back a moment;
// otherwise what it would save must come back.
inline void run_a_moment(World& world) {
  for (int step = 0; step < 24; ++step) {
    world.step();
    if (!world.finite()) return;
  }
  world.readings();
  try {
    const World restored(world.capture());
  } catch (const Refusal& refusal) {
    require(false, std::string("its own snapshot is refused: ") + refusal.what());
  }
}

}  // namespace ropelab
