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
    rows_[i].join(b_.body, b, *a_.body, a, axis);
    rows_[i].line.gap = dot(axis, a - b);
  }
}

void Pin::report(Part part, std::vector<Load>& loads) const {
  const Vec force{rows_[0].read(part), rows_[1].read(part)};
  loads.push_back({a_.body, Load::Kind::hook, a_.position(), force});
  loads.push_back({b_.body, Load::Kind::hook, b_.position(), -force});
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
  row_.line.gap = radius_a_ * (a_.angle.position - start_a_) + radius_b_ * (b_.angle.position - start_b_);
}

void Gear::report(Part part, std::vector<Load>& loads) const {
  if (radius_b_ < 0) return;
  const Vec towards_b = unit(b_.position() - a_.position());
  const Vec at = a_.position() + radius_a_ * towards_b;
  loads.push_back({&a_, Load::Kind::teeth, at, row_.read(part) * left_of(towards_b)});
  loads.push_back({&b_, Load::Kind::teeth, at, -row_.read(part) * left_of(towards_b)});
}

void Splint::gather(Gathering& step) {
  constexpr double share = 0.02;
  // Allowing for how far it may close in the coming step.
  row_.limit = share * spring_.stiffness *
               std::max(0.0, 2 * step_seconds * std::abs(spring_.rate()) - spring_.line.gap);
  step.rows.push_back(&row_);
}

// The rate is the difference of the two struts' turning, times a length.
void Splint::measure() {
  const Vec first = points_[1].position() - points_[0].position();
  const Vec second = points_[2].position() - points_[1].position();
  const double lengths = std::max(norm(first) + norm(second), 1e-6);
  const Vec early = norm(second) / lengths * left_of(unit(first));
  const Vec late = norm(first) / lengths * left_of(unit(second));
  row_.clear();
  row_.add(points_[0], -early);
  row_.add(points_[1], early + late);
  row_.add(points_[2], -late);
}

Motor::Motor(Body& wheel, std::optional<double> omega, double most_torque) : angle_(wheel.angle) {
  row_.add(angle_, angle_.reach);
  row_.speed = omega.value_or(0) * angle_.reach;
  row_.supplies = omega.has_value();
  row_.limit = most_torque / angle_.reach;
}

void Motor::settle(bool /*rehearsal*/) { work_ += row_.work; }

}  // namespace ropelab::engine
