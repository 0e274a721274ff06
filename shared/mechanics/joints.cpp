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

Clamp::Clamp(Body& a, Body& b, bool is_shaft)
    : a_(a),
      b_(b),
      is_shaft_(is_shaft),
      reach_(std::max(a.turns() ? a.angle.reach : 0, b.turns() ? b.angle.reach : 0)),
      start_(a.angle.position - b.angle.position) {
  row_.add(a.angle, reach_);
  row_.add(b.angle, -reach_);
}

void Clamp::measure() { row_.line.gap = reach_ * (a_.angle.position - b_.angle.position - start_); }

void Clamp::report(Part part, std::vector<Load>& loads) const {
  if (is_shaft_) return;
  loads.push_back({.body = &a_, .at = a_.position(), .couple = reach_ * row_.read(part)});
  loads.push_back({.body = &b_, .at = b_.position(), .couple = -reach_ * row_.read(part)});
}

void Slider::gather(Gathering& step) {
  for (Row& row : rows_) step.rows.push_back(&row);
}

void Slider::measure() {
  const Pose line = guide_.pose();
  const Vec place = point_.position();
  const Vec local = line.to_local(place);
  const std::array directions{left_of(line.facing), line.facing, -line.facing};
  const std::array gaps{local.y, half_length_ + local.x, half_length_ - local.x};
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    rows_[i].join(nullptr, {}, *point_.body, place, directions[i]);
    rows_[i].line.gap = gaps[i];
  }
}

void Slider::report(Part part, std::vector<Load>& loads) const {
  Vec force;
  for (const Row& row : rows_) force += row.read(part) * row.line.direction;
  loads.push_back({point_.body, Load::Kind::normal, point_.position(), force});
  loads.push_back({&guide_, Load::Kind::normal, point_.position(), -force});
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

Ratchet::Ratchet(Body& wheel, double sense) : angle_(wheel.angle), arm_(sense * wheel.angle.reach) {
  row_.add(angle_, arm_);
  row_.ratchets = true;
}

void Ratchet::mount_on(Body& carrier) {
  carrier_ = &carrier.angle;
  row_.add(carrier.angle, -arm_);
}

void Ratchet::gather(Gathering& step) {
  furthest_ = std::max(furthest_.value_or(-HUGE_VAL), turned());
  step.rows.push_back(&row_);
}

double Ratchet::turned() const {
  return arm_ * (angle_.position - (carrier_ != nullptr ? carrier_->position : 0));
}

}  // namespace ropelab::engine
