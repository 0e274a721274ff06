#pragma once

#include <array>
#include <optional>

#include "mechanics/body.hpp"

namespace ropelab::engine {

// A body's way through one step, from its place and velocity at both ends. That is a cubic, and so exact
// under a steady force; or after a blow, two straight stretches. A `share` is of the step's time, from 0
// to 1.
class Stride {
 public:
  // It needs an outline.
  Stride(const Body& body, bool main) : body_(&body), main_(main) { begin(); }

  void begin();
  void finish(bool jolted);  // Whether anything was struck in the step.

  const Body& body() const { return *body_; }
  bool main() const { return main_; }      // It is its piece's first body.
  double sweep() const { return sweep_; }  // No point of its outline moves faster, in metres a step.
  Pose pose(double share) const;
  Vec velocity(double share, Vec local = {}) const;

 private:
  // One coordinate. Its rates are per step.
  struct Course {
    double from = 0;
    double first_rate = 0;
    double way = 0;
    double last_rate = 0;
  };

  double place(const Course& course, double share) const;
  double rate(const Course& course, double share) const;

  const Body* body_;
  bool main_;
  std::array<Course, 3> courses_;
  std::optional<double> blow_;  // The share at which it came.
  double sweep_ = 0;
};

}  // namespace ropelab::engine
