// What slows a body with nothing else on the bench: the air, and the floor when that is seen from above.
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

// Coulomb's friction under a body that lies on the plane of motion.
//
// Sliding and spinning share the one friction: it opposes (vx, vy, r omega), where r is the mean distance of
// the body's underside from its centre. That is exact for either motion alone.
class FloorFriction : public Constraint {
 public:
  FloorFriction(Body& body, double gravity, double static_friction, double kinetic_friction);

  void gather(Gathering& step) override;
  void begin(double seconds) override;
  void measure() override { support_.line.gap = height_.position; }
  void report(Part part, std::vector<Load>& loads) const override;

 private:
  // A velocity, a force or a direction, with the part that turns the body.
  struct Twist {
    Vec along;
    double round = 0;

    double size() const { return std::hypot(norm(along), round); }
  };

  Twist force(Part part) const;
  void aim(Twist way, bool sliding);

  Body& body_;
  double arm_;
  Freedom height_;  // It never moves, but its weight presses the friction as a contact's would.
  Row support_{Row::Law::stop};
  std::array<Row, 3> rows_{Row(Row::Law::drive), Row(Row::Law::drive), Row(Row::Law::drive)};
  std::array<Twist, 3> axes_;  // The first is along the motion.
};

}  // namespace ropelab::engine
