// Whether a puzzle has been solved.
#pragma once

#include <cstdint>
#include <vector>

#include "lessons/score.hpp"
#include "proto/snapshot.pb.h"
#include "scene/goals.hpp"

namespace ropelab {

// Watches one run of a bench. Use a new one after each reset.
class Judge {
 public:
  // Give it each frame's snapshot. True from the moment that all the marked cogwheels have been driven
  // their marked ways together, for half a second, and each as far as its goal asks. Never true of a scene
  // with no goals.
  bool solved(const proto::Snapshot& snapshot);
  // How near that goal is to being met at that step of the bench, from 0 to 1.
  double progress(int goal, std::uint64_t step) const;

 private:
  // One marked cogwheel. Angles and speeds are positive the marked way.
  struct Wheel {
    double angle = 0;
    double speed = 0;
    double slowing = 0;              // In rad/s^2.
    double done = 0;                 // The share of its turns, in this attempt.
    std::uint64_t driven_until = 0;  // A step.
  };

  std::vector<Wheel> wheels_;  // In the order of the goals.
  std::uint64_t step_ = 0;
  std::uint64_t attempt_from_ = 0;  // Where this attempt would have begun, without its rests.
  double work_ = 0;                 // Of the ledger, at step_.
  bool solved_ = false;
};

}  // namespace ropelab
