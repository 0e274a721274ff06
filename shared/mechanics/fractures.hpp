#pragma once

#include <vector>

#include "mechanics/constraint.hpp"

namespace ropelab::engine {

// A mechanism's rows that can break. A first try at a step finds when each is overloaded, and the next leaves
// out those that end, from that moment on. A jolt counts as readings show it: its impulse over one step.
class Fractures {
 public:
  void find(const std::vector<Row*>& rows);
  // After each sub-step, between these seconds of the step.
  void watch(double from, double to);
  double next_end() const;
  // Takes the rows whose time has come out of a list, and returns the energy that they held.
  double drop(double now, std::vector<Row*>& rows);

 private:
  struct Watched {
    Row* row;
    double force;  // As the sub-step began.
    double jolt;
  };

  std::vector<Watched> watched_;
};

}  // namespace ropelab::engine
