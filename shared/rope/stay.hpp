#pragma once

#include <vector>

#include "rope/chain.hpp"

namespace ropelab::engine {

// How long a cord has stayed near where it fell quiet.
class Stay {
 public:
  // Counts `steps` more and returns the total, or starts again if a particle has gone beyond `reach`.
  int extend(const std::vector<Particle>& particles, double reach, int steps);
  void end() { steps_ = 0; }

 private:
  int steps_ = 0;
  std::vector<Vec> places_;
};

}  // namespace ropelab::engine
