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
  void push() override;
  void report(std::vector<Load>& loads) const override;

 private:
  Vec force_on_a() const { return {rows_[0].force, rows_[1].force}; }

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
  void report(std::vector<Load>& loads) const override;

 private:
  Body& a_;
  Body& b_;
  double radius_a_;
  double radius_b_;
  double start_a_;
  double start_b_;
  Row row_{Row::Law::hold};
};

// Turns a wheel at a set rate with no more than a set torque. At rate zero it is a brake.
class Motor : public Constraint {
 public:
  Motor(Body& wheel, double omega, double most_torque);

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
