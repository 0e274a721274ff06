#include "mechanics/drag.hpp"

namespace ropelab::engine {
namespace {

constexpr double most_slowing = 0.07;  // The share of its speed that drag may take in a sub-step.

}  // namespace

void Drag::gather(Gathering& step) {
  for (Row& row : rows_) step.rows.push_back(&row);
}

void Drag::begin(double /*seconds*/) {
  start_ = body_.position();
  start_seconds_ = elapsed;
  measure();
}

double Drag::longest_substep() const {
  const double mass = body_.x.mass;
  if (mass == 0) return HUGE_VAL;
  // What starts from rest soon falls at its terminal speed.
  const double damping =
      std::max(quadratic_ * norm(body_.velocity()), std::sqrt(-quadratic_ * mass * body_.y.fall));
  return most_slowing * mass / (linear_ + 2 * damping);
}

// Within a sub-step the speed is its mean, which makes the quadratic part as exact as the linear one.
void Drag::measure() {
  const double seconds = elapsed - start_seconds_;
  const double speed = seconds > 0 ? distance(body_.position(), start_) / seconds : norm(body_.velocity());
  for (std::size_t i = 0; i < 2; ++i) {
    rows_[i].join(nullptr, {}, body_, body_.position(), i == 0 ? Vec{1, 0} : Vec{0, 1});
    rows_[i].damping = linear_ + quadratic_ * speed;
  }
}

void Drag::report(Part part, std::vector<Load>& loads) const {
  const Vec velocity = body_.velocity();
  if (part == Part::steady)
    loads.push_back(
        {&body_, Load::Kind::drag, body_.position(), -(linear_ + quadratic_ * norm(velocity)) * velocity});
}

}  // namespace ropelab::engine
