// Whether a puzzle has been solved.
#pragma once

#include <cstdint>
#include <vector>

#include "proto/snapshot.pb.h"

namespace ropelab {

// Watches one run of a bench. Use a new one after each reset.
class Judge {
 public:
  // Give it each frame's snapshot. True from the moment that all the marked cogwheels have been driven
  // their marked ways together, for half a second and half a turn each. Never true of a scene with no goals.
  bool solved(const proto::Snapshot& snapshot);

 private:
  // One marked cogwheel. Angles and speeds are positive the marked way.
  struct Wheel {
    double speed = 0;
    double turned = 0;               // In this attempt.
    std::uint64_t driven_until = 0;  // A step.
  };

  std::vector<Wheel> wheels_;  // In the order of the goals.
  std::uint64_t step_ = 0;
  std::uint64_t attempt_from_ = 0;  // The last step at which they were not all being driven.
  bool solved_ = false;
};

// Refuses a goal that names no cogwheel of the scene or no way, and two goals for one cogwheel.
void check_goals(const proto::Scene& scene);

}  // namespace ropelab
