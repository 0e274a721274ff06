// Teeth that roll on each other, with no play and no loss.
#pragma once

#include <array>

#include "mechanics/constraint.hpp"

namespace ropelab::engine {

// Two stops that keep a measure of the mesh within bounds. They are widened to take in where it starts.
class Leeway {
 public:
  Leeway(double least, double most, double start);

  void gather(Gathering& step);
  // The measure grows as `to` moves along the direction.
  void measure(Body& from, Body& to, Vec direction, double value, double length = 0);
  Vec force(Part part) const;  // On `to`.

 private:
  double least_;
  double most_;
  std::array<Row, 2> rows_{Row(Row::Law::stop), Row(Row::Law::stop)};
};

// Two wheels. With phi the angle of the line from a's centre to b's, it keeps
//
//   radius_a x (angle_a - phi) + radius_b x (angle_b - phi)
//
// as it is. A ring's radius is negative. Whatever carries the axles keeps them apart; if nothing does, the
// teeth hold them within `play` of their distance.
class Gear : public Constraint {
 public:
  Gear(Body& a, double radius_a, Body& b, double radius_b, double play);

  void gather(Gathering& step) override;
  void measure() override;
  void report(Part part, std::vector<Load>& loads) const override;

 private:
  Body& a_;
  Body& b_;
  double radius_a_;
  double radius_b_;
  double start_a_;
  double start_b_;
  Vec start_line_;
  double slipped_ = 0;
  Row row_{Row::Law::hold};
  std::optional<Leeway> depth_;
};

// A wheel on the upper side of a bar that does not turn. It stays within `half_length` of the bar's middle.
class Pinion : public Constraint {
 public:
  Pinion(Body& wheel, double radius, Body& bar, double half_length, double play);

  void gather(Gathering& step) override;
  void measure() override;
  void report(Part part, std::vector<Load>& loads) const override;

 private:
  Vec place() const { return bar_.pose().to_local(wheel_.position()); }

  Body& wheel_;
  Body& bar_;
  double radius_;
  double start_angle_;
  double start_place_;
  Row row_{Row::Law::hold};
  Leeway travel_;
  std::optional<Leeway> depth_;
};

}  // namespace ropelab::engine
