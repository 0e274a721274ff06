#pragma once

#include "mechanics/constraint.hpp"
#include "mechanics/underside.hpp"

namespace ropelab::engine {

// Coulomb's friction under a body that lies on the plane of motion. Sliding and spinning share it.
class FloorFriction : public Constraint {
 public:
  FloorFriction(Body& body, double gravity, double static_friction, double kinetic_friction);

  void gather(Gathering& step) override;
  void begin(double seconds) override;
  void measure() override { support_.line.gap = height_.position; }
  void report(Part part, std::vector<Load>& loads) const override;

 private:
  Twist motion() const { return {body_.velocity(), underside_.arm() * body_.angle.velocity}; }
  double sliding_force() const { return -rows_[0].kinetic_friction * height_.mass * height_.fall; }
  Twist force(Part part) const;
  void aim(Twist way, bool sliding);

  Body& body_;
  Underside underside_;
  Freedom height_;  // It never moves, but its weight presses the friction as a contact's would.
  Row support_{Row::Law::stop};
  std::array<Row, 3> rows_{Row(Row::Law::drive), Row(Row::Law::drive), Row(Row::Law::drive)};
  std::array<Twist, 3> axes_;  // The motion's slip, and the two ways across the motion.
};

}  // namespace ropelab::engine
