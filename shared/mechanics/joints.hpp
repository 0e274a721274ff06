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

// Keeps the angle between two bodies as it is.
class Clamp : public Constraint {
 public:
  // What a shaft passes on is no load from outside, and so is not reported.
  Clamp(Body& a, Body& b, bool is_shaft);

  void gather(Gathering& step) override { step.rows.push_back(&row_); }
  void measure() override;
  void report(Part part, std::vector<Load>& loads) const override;

 private:
  Body& a_;
  Body& b_;
  bool is_shaft_;
  double reach_;
  double start_;
  Row row_{Row::Law::hold};
};

// Keeps a point on the x axis of a fixed body, and no further than a set way from its origin.
class Slider : public Constraint {
 public:
  Slider(Body& guide, double half_length, Point point)
      : guide_(guide), half_length_(half_length), point_(point) {}

  void gather(Gathering& step) override;
  void measure() override;
  void report(Part part, std::vector<Load>& loads) const override;

 private:
  Body& guide_;
  double half_length_;
  Point point_;
  std::array<Row, 3> rows_{Row(Row::Law::hold), Row(Row::Law::stop), Row(Row::Law::stop)};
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

  // It then acts between the wheel and that body, and not the board.
  void mount_on(Body& carrier) { row_.add(carrier.angle, -angle_.reach); }

  double torque() const { return row_.force * angle_.reach; }
  double work() const { return work_; }

 private:
  Freedom& angle_;
  Row row_{Row::Law::drive};
  double work_ = 0;
};

// Lets a wheel turn one way only, with no play. `sense` is 1 for anticlockwise, and -1 for clockwise.
class Ratchet : public Constraint {
 public:
  Ratchet(Body& wheel, double sense);

  void gather(Gathering& step) override;
  void measure() override { row_.line.gap = turned() - *furthest_; }
  void mount_on(Body& carrier);

 private:
  double turned() const;

  Freedom& angle_;
  const Freedom* carrier_ = nullptr;
  double arm_;
  std::optional<double> furthest_;
  Row row_{Row::Law::stop};
};

}  // namespace ropelab::engine
