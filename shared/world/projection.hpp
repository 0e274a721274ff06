// The least motion that meets some conditions, to first order.
#pragma once

#include "world/carrying.hpp"

namespace ropelab::engine {

// Pieces that move as one.
struct Mover {
  Pieces pieces;
  const Body* body = nullptr;
  double turning = 0;        // How readily it turns, beside 1 for moving.
  bool collides = false;     // With more than the floor.
  std::optional<Vec> guide;  // The only direction in which it can go.
  Vec by;                    // These two are of the nudge that is being found.
  double turn = 0;

  Vec response(Vec force) const { return guide ? dot(force, *guide) * *guide : force; }
};

// gap + the sum of its terms' motions is zero, or if it is `one_way`, no less.
struct Condition {
  struct Term {
    Mover* mover = nullptr;
    Vec force;
    double torque = 0;
  };
  double gap = 0;
  bool one_way = false;
  std::vector<Term> terms;
  double push = 0;

  double misfit() const { return one_way ? std::max(0.0, -gap) : std::abs(gap); }
};

// Amends each mover's motion, by Gauss-Seidel sweeps. Returns the furthest that any is then to go.
double project(std::vector<Condition>& conditions, std::deque<Mover>& movers);

}  // namespace ropelab::engine
