#include "rope/scenery.hpp"

namespace ropelab::engine {

Wheel& Scenery::add(const Wheel& wheel) {
  Wheel& added = wheels.emplace_back(wheel);
  added.body().bears_rope = true;
  added.now = added.before = wheel.centre.position();
  by_x_.push_back({.wheel = &added});
  sort_in(by_x_.size() - 1);
  return added;
}

void Scenery::settle(bool /*rehearsal*/) {
  ++steps_;
  for (Wheel& wheel : wheels) {
    wheel.before = wheel.now;
    if (wheel.body().slides()) wheel.now = wheel.centre.position();
  }
  widest_ = 0;
  for (std::size_t i = 0; i < by_x_.size(); ++i) sort_in(i);
}

// An insertion sort, since few wheels move, and those not far.
void Scenery::sort_in(std::size_t index) {
  const Wheel& wheel = *by_x_[index].wheel;
  const Extent extent{wheel.now, wheel.radius + distance(wheel.now, wheel.before), &wheel};
  widest_ = std::max(widest_, extent.radius);
  for (; index > 0 && by_x_[index - 1].centre.x > extent.centre.x; --index) by_x_[index] = by_x_[index - 1];
  by_x_[index] = extent;
}

}  // namespace ropelab::engine
