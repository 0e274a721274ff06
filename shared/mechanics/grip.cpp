#include "mechanics/grip.hpp"

namespace ropelab::engine {
namespace {

constexpr double stiffness = 5000;
constexpr double damping = 150;
// The limit is a box round the way that the hand wants to pull; these keep its corners on the circle.
constexpr double share_along_pull = 0.995;
constexpr double share_across_pull = 0.0998;
// Fingers calm a held body's spin in about this time, whatever its size.
constexpr double calming_seconds = 0.05;

}  // namespace

double Grip::soften(Row& row, double most_force) {
  row.stiffness = stiffness;
  row.damping = damping;
  row.limit = most_force;
  return top_speed * damping / stiffness;
}

Grip::Grip(Point point, double most_force)
    : point_(point), most_force_(most_force), target_(point.position()) {
  Freedom& angle = point.body->angle;
  if (point.body->slides() && angle.mass > 0) {
    fingers_.add(angle, angle.reach);
    fingers_.damping = angle.mass / (angle.reach * angle.reach) / calming_seconds;
    fingers_.limit = most_force;
  }
}

void Grip::gather(Gathering& step) {
  const double lead = soften(rows_[0], share_along_pull * most_force_);
  const Vec at = point_.position();
  start_velocity_ = point_.velocity();
  goal_ = at + at_most(target_ - at, lead);
  axis_ = unit(stiffness * (goal_ - at) - damping * start_velocity_, axis_);
  // The damper tilts that way. Unless the hand may resist the tilt, a light body rattles from side to side.
  const double tilt =
      std::abs(cross(axis_, goal_ - at)) * stiffness / std::max(most_force_, stiffness * distance(goal_, at));
  soften(rows_[1], std::max(share_across_pull, tilt) * most_force_);
  step.rows.insert(step.rows.end(), {rows_.data(), &rows_[1], &fingers_});
}

void Grip::measure() {
  const Vec at = point_.position();
  for (std::size_t i = 0; i < 2; ++i) {
    const Vec direction = i == 0 ? axis_ : left_of(axis_);
    rows_[i].clear();
    rows_[i].add(*point_.body, at, direction);
    rows_[i].gap = dot(direction, at - goal_);
  }
}

void Grip::settle(bool rehearsal) {
  if (!rehearsal) work_ += step_seconds * dot(force(), mix(start_velocity_, point_.velocity(), 0.5));
}

void Grip::report(std::vector<Load>& loads) const {
  loads.push_back({point_.body, Load::Kind::hand, point_.position(), force()});
}

}  // namespace ropelab::engine
