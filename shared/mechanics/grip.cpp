#include "mechanics/grip.hpp"

namespace ropelab::engine {
namespace {

constexpr double grip_stiffness = 5000;
constexpr double grip_damping = 150;
// Fingers calm a held body's spin in about this time, whatever its size.
constexpr double calming_seconds = 0.05;

}  // namespace

double Grip::soften(Row& row, double most_force) {
  row.stiffness = grip_stiffness;
  row.damping = grip_damping;
  row.limit = most_force;
  row.supplies = true;
  return top_speed * grip_damping / grip_stiffness;
}

Grip::Grip(Point point, double most_force)
    : point_(point), most_force_(most_force), target_(point.position()) {
  Freedom& angle = point.body->angle;
  if (point.body->slides() && angle.mass > 0) {
    fingers_.add(angle, angle.reach);
    fingers_.damping = angle.mass / (angle.reach * angle.reach) / calming_seconds;
    fingers_.limit = most_force;
    fingers_.supplies = true;
  }
}

void Grip::gather(Gathering& step) {
  const double lead = soften(rows_[0], most_force_);
  const Vec at = point_.position();
  goal_ = at + at_most(target_ - at, lead);
  const Vec wanted = grip_stiffness * (goal_ - at) - grip_damping * point_.velocity();
  axis_ = unit(wanted, axis_);
  // At its limit the hand's force can only turn, and gives way across its axis by as much as it falls short.
  soften(rows_[1], most_force_);
  const double share = most_force_ / std::max(most_force_, norm(wanted));
  rows_[1].stiffness *= share;
  rows_[1].damping *= share;
  step.rows.insert(step.rows.end(), {rows_.data(), &rows_[1], &fingers_});
}

void Grip::measure() {
  const Vec at = point_.position();
  for (std::size_t i = 0; i < 2; ++i) {
    const Vec direction = i == 0 ? axis_ : left_of(axis_);
    rows_[i].join(nullptr, {}, *point_.body, at, direction);
    rows_[i].line.gap = dot(direction, at - goal_);
  }
}

void Grip::settle(bool /*rehearsal*/) { work_ += rows_[0].work + rows_[1].work + fingers_.work; }

void Grip::report(Part part, std::vector<Load>& loads) const {
  if (part == Part::steady) loads.push_back({point_.body, Load::Kind::hand, point_.position(), force()});
}

}  // namespace ropelab::engine
