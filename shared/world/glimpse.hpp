#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "proto/readings.pb.h"

namespace ropelab {

// The little of a world that is cheap enough to take after every step.
struct Glimpse {
  struct Body {
    int piece = 0;
    bool leads = false;             // It is its piece's main body, and has a mass or a moment of inertia.
    std::array<double, 3> place{};  // x, y and the angle.
    std::array<double, 3> velocity{};
  };

  std::uint64_t step = 0;
  std::vector<Body> bodies;  // In the order of the pieces.
  proto::Energy energy;
  bool jolted = false;  // The last step had an impact or a snap.
  bool held = false;    // By any hand.
};

}  // namespace ropelab
