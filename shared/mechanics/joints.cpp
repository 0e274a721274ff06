#include "mechanics/joints.hpp"

namespace ropelab::engine {

void Pin::gather(Gathering& step) {
  for (Row& row : rows_) step.rows.push_back(&row);
}

void Pin::measure() {
  const Vec a = a_.position();
  const Vec b = b_.position();
  for (std::size_t i = 0; i < 2; ++i) {
    const Vec axis = i == 0 ? Vec{1, 0} : Vec{0, 1};
    rows_[i].clear();
    rows_[i].add(*a_.body, a, axis);
    rows_[i].add(*b_.body, b, -axis);
    rows_[i].gap = dot(axis, a - b);
  }
}

void Pin::push() {
  a_.brace(norm(force_on_a()));
  b_.brace(norm(force_on_a()));
}

void Pin::report(std::vector<Load>& loads) const {
  loads.push_back({a_.body, Load::Kind::hook, a_.position(), force_on_a()});
  loads.push_back({b_.body, Load::Kind::hook, b_.position(), -force_on_a()});
}

Gear::Gear(Body& a, double radius_a, Body& b, double radius_b)
    : a_(a),
      b_(b),
      radius_a_(radius_a),
      radius_b_(radius_b),
      start_a_(a.angle.position),
      start_b_(b.angle.position) {
  row_.add(a.angle, radius_a);
  row_.add(b.angle, radius_b);
}

void Gear::measure() {
  row_.gap = radius_a_ * (a_.angle.position - start_a_) + radius_b_ * (b_.angle.position - start_b_);
}

void Gear::report(std::vector<Load>& loads) const {
  if (radius_b_ < 0) return;
  const Vec towards_b = unit(b_.position() - a_.position());
  const Vec at = a_.position() + radius_a_ * towards_b;
  loads.push_back({&a_, Load::Kind::teeth, at, row_.force * left_of(towards_b)});
  loads.push_back({&b_, Load::Kind::teeth, at, -row_.force * left_of(towards_b)});
}

Motor::Motor(Body& wheel, double omega, double most_torque) : angle_(wheel.angle) {
  row_.add(angle_, angle_.reach);
  row_.speed = omega * angle_.reach;
  row_.limit = most_torque / angle_.reach;
}

void Motor::settle(bool /*rehearsal*/) { work_ += torque() * (angle_.position - angle_.start); }

}  // namespace ropelab::engine
