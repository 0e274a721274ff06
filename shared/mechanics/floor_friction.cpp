#include "mechanics/floor_friction.hpp"

#include "mechanics/system.hpp"

namespace ropelab::engine {
namespace {

constexpr double least_push = 1e-9;  // Newtons for each kilogram. Less has no direction but rounding's.

}  // namespace

FloorFriction::FloorFriction(Body& body, double gravity, double static_friction, double kinetic_friction)
    : body_(body), underside_(body), height_{.fixed = false, .mass = body.x.mass, .fall = -gravity} {
  support_.add(height_, 1);
  for (Row& row : rows_) {
    row.static_friction = static_friction;
    row.kinetic_friction = kinetic_friction;
  }
  aim({{1, 0}}, false);
}

void FloorFriction::gather(Gathering& step) {
  step.freedoms.push_back(&height_);
  step.rows.push_back(&support_);
  for (Row& row : rows_) step.rows.push_back(&row);
}

Twist FloorFriction::force(Part part) const {
  return rows_[0].read(part) * axes_[0] + rows_[1].read(part) * axes_[1] + rows_[2].read(part) * axes_[2];
}

// At rest it would go the way that it is pushed.
void FloorFriction::begin(double /*seconds*/) {
  if (motion().size() > still_rate) return aim(motion(), true);
  const Twist push = -1 * force(Part::steady);
  aim(push.size() > least_push * height_.mass ? underside_.motion_for(push) : Twist{{1, 0}}, false);
}

// As the motion swings round so does its friction, which across it is just what a damper would give.
void FloorFriction::aim(Twist way, bool sliding) {
  const Twist held = force(Part::steady);
  const Twist ahead = unit(way);
  const Vec along = unit(ahead.along);
  axes_ = {underside_.slip(ahead), Twist{left_of(along)}, Twist{-ahead.round * along, norm(ahead.along)}};
  const double against = dot(held, ahead) / dot(axes_[0], ahead);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    Row& row = rows_[i];
    const bool damps = sliding && i > 0;
    row.forces = {};  // Those of other directions say nothing of this one's trend.
    row.force = i == 0 ? against : dot(held + -against * axes_[0], axes_[i]);
    row.law = damps ? Row::Law::yield : Row::Law::drive;
    row.limit = damps ? HUGE_VAL : 0;
    row.damping = damps ? sliding_force() / way.size() : 0;
    row.pressed_by[0] = damps ? nullptr : &support_;
    row.join(nullptr, {}, body_, body_.position(), axes_[i].along);
    row.add(body_.angle, underside_.arm() * axes_[i].round);
  }
}

void FloorFriction::report(Part part, std::vector<Load>& loads) const {
  // The rows' forces are the last sub-step's, and the motion has swung on since.
  const bool slides = part == Part::steady && motion().size() > still_rate;
  const Twist sum = slides ? -sliding_force() * underside_.slip(motion()) : force(part);
  if (sum.size() > 0)
    loads.push_back(
        {&body_, Load::Kind::friction, body_.position(), sum.along, underside_.arm() * sum.round});
}

}  // namespace ropelab::engine
