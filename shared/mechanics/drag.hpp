#pragma once

#include "mechanics/constraint.hpp"

namespace ropelab::engine {

// The force -(linear + quadratic |v|) v, at the body's centre.
class Drag : public Constraint {
 public:
  Drag(Body& body, double linear, double quadratic) : body_(body), linear_(linear), quadratic_(quadratic) {}

  void gather(Gathering& step) override;
  void begin(double seconds) override;
  double longest_substep() const override;
  void measure() override;
  void report(Part part, std::vector<Load>& loads) const override;

 private:
  Body& body_;
  double linear_;
  double quadratic_;
  Vec start_;  // These two are as the sub-step began.
  double start_seconds_ = 0;
  std::array<Row, 2> rows_{Row(Row::Law::yield), Row(Row::Law::yield)};
};

}  // namespace ropelab::engine
