#pragma once

#include <optional>
#include <vector>

#include "mechanics/system.hpp"

namespace ropelab::engine {

// An impact nearer than this is taken at once.
inline constexpr double instant_seconds = 2e-5;

// Gives a system the impulses that its velocities need, in no time.
//
// The bouncy contacts that are closing meet first, and those that this closes meet next, so that a blow
// passes along touching bodies. Hooks, ropes and dead contacts take part in every meeting. By Newton's
// law, a contact parts at its restitution times the speed at which it closed.
class Impact {
 public:
  explicit Impact(System& system) : system_(system) {}

  // Whether a row that is closed would be broken by the present velocities.
  bool due() const;
  // Returns the heat, or nothing if the solver could not finish.
  std::optional<double> strike();
  // What rows that move by themselves put in during the last strike.
  double work() const { return work_; }

 private:
  double meet(bool bouncing);
  // `rebound` scales every restitution. Returns whether the answer makes no energy.
  bool solve(double rebound);

  System& system_;
  bool finished_ = true;
  std::vector<bool> meeting_;
  double work_ = 0;
  double heat_ = 0;
};

}  // namespace ropelab::engine
