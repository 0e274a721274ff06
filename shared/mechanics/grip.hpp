#pragma once

#include <array>

#include "mechanics/constraint.hpp"

namespace ropelab::engine {

// A hand on a point: a damped spring towards the pointer, with a limit on its force and its speed.
class Grip : public Constraint {
 public:
  static constexpr double top_speed = 10;

  Grip(Point point, double most_force);

  void aim(Vec target) { target_ = target; }
  const Point& point() const { return point_; }
  Vec force() const { return rows_[0].force * axis_ + rows_[1].force * left_of(axis_); }
  double work() const { return work_; }

  void gather(Gathering& step) override;
  void measure() override;
  void settle(bool rehearsal) override;
  void report(Part part, std::vector<Load>& loads) const override;

  // Gives a row the hand's spring and damper, and returns how far ahead of the hand its goal may be.
  static double soften(Row& row, double most_force);

 private:
  Point point_;
  double most_force_;
  Vec target_;
  Vec goal_;
  Vec axis_{0, 1};
  std::array<Row, 2> rows_{Row(Row::Law::yield), Row(Row::Law::yield)};
  Row fingers_{Row::Law::yield};
  double work_ = 0;
};

}  // namespace ropelab::engine
