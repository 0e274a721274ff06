#pragma once

#include <array>

#include "mechanics/constraint.hpp"

namespace ropelab::engine {

// Keeps two points together, and lets their bodies turn.
class Pin : public Constraint {
 public:
  Pin(Point a, Point b) : a_(a), b_(b) {}

  void gather(Gathering& step) override;
  void measure() override;
  void report(Part part, std::vector<Load>& loads) const override;

 private:
  Point a_;
  Point b_;
  std::array<Row, 2> rows_{Row(Row::Law::hold), Row(Row::Law::hold)};
};

// Keeps radius_a x angle_a + radius_b x angle_b as it is. Positive radii mesh; opposite ones share a shaft.
class Gear : public Constraint {
 public:
  Gear(Body& a, double radius_a, Body& b, double radius_b);

  void gather(Gathering& step) override { step.rows.push_back(&row_); }
  void measure() override;
  void report(Part part, std::vector<Load>& loads) const override;

 private:
  Body& a_;
  Body& b_;
  double radius_a_;
  double radius_b_;
  double start_a_;
  double start_b_;
  Row row_{Row::Law::hold};
};

// Where a spring is hooked in line to another massless strut, their joint would buckle under any push at all.
// Real ones have a little stiffness there. This holds the joint's angle, with a small share of the push.
class Splint : public Constraint {
 public:
  // From the spring's far end, by the joint, to the other's far end.
  Splint(const Row& spring, const std::array<Point, 3>& points) : spring_(spring), points_(points) {}

  void gather(Gathering& step) override;
  void measure() override;

 private:
  const Row& spring_;
  std::array<Point, 3> points_;
  Row row_{Row::Law::drive};
};

// Turns a wheel at a set rate with no more than a set torque. With no rate it is a brake.
class Motor : public Constraint {
 public:
  Motor(Body& wheel, std::optional<double> omega, double most_torque);

  void gather(Gathering& step) override { step.rows.push_back(&row_); }
  void measure() override {}
  void settle(bool rehearsal) override;

  double torque() const { return row_.force * angle_.reach; }
  double work() const { return work_; }

 private:
  Freedom& angle_;
  Row row_{Row::Law::drive};
  double work_ = 0;
};

}  // namespace ropelab::engine
