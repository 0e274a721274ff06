#include "mechanics/meshes.hpp"

namespace ropelab::engine {
namespace {

constexpr double leeway_firmness = 0.02;  // A hook that cannot close otherwise has its way.

}  // namespace

Leeway::Leeway(double least, double most, double start)
    : least_(std::min(least, start)), most_(std::max(most, start)) {
  for (Row& row : rows_) row.firmness = leeway_firmness;
}

void Leeway::gather(Gathering& step) {
  for (Row& row : rows_) step.rows.push_back(&row);
}

void Leeway::measure(Body& from, Body& to, Vec direction, double value, double length) {
  rows_[0].join(&from, from.position(), to, to.position(), direction, length);
  rows_[0].line.gap = value - least_;
  rows_[1].join(&from, from.position(), to, to.position(), -direction, length);
  rows_[1].line.gap = most_ - value;
}

Vec Leeway::force(Part part) const {
  return (rows_[0].read(part) - rows_[1].read(part)) * rows_[0].line.direction;
}

Gear::Gear(Body& a, double radius_a, Body& b, double radius_b, double play)
    : a_(a),
      b_(b),
      radius_a_(radius_a),
      radius_b_(radius_b),
      start_a_(a.angle.position),
      start_b_(b.angle.position),
      start_line_(b.position() - a.position()) {
  row_.add(a.angle, radius_a);
  row_.add(b.angle, radius_b);
  row_.orbits = a.slides() || b.slides();
  const double apart = std::abs(radius_a + radius_b);
  if (!row_.orbits) return;
  row_.firmness = leeway_firmness;
  depth_.emplace(apart - play, apart + play, norm(start_line_));
}

// Planets that share a carrier cannot all be drawn on to their pins with their teeth as they were. So the
// teeth give way to that, and keep the places that it left them in.
void Gear::gather(Gathering& step) {
  if (row_.orbits) slipped_ += row_.line.gap;
  row_.line.gap = 0;
  step.rows.push_back(&row_);
  if (depth_) depth_->gather(step);
}

void Gear::measure() {
  const double rolled =
      radius_a_ * (a_.angle.position - start_a_) + radius_b_ * (b_.angle.position - start_b_) - slipped_;
  row_.line.gap = rolled;
  if (!depth_) return;
  const double radii = radius_a_ + radius_b_;
  const Vec line = b_.position() - a_.position();
  const double apart = std::max(norm(line), std::abs(radii) / 10);
  row_.join(&a_, a_.position(), b_, b_.position(), -radii / apart * left_of(unit(line)));
  row_.add(a_.angle, radius_a_);
  row_.add(b_.angle, radius_b_);
  // The line's whole turns follow from those of the wheels.
  row_.line.gap = std::remainder(rolled - radii * angle_between(start_line_, line), full_turn * radii);
  depth_->measure(a_, b_, unit(line), norm(line), apart);
}

void Gear::report(Part part, std::vector<Load>& loads) const {
  const Vec outwards = std::copysign(1.0, radius_a_ + radius_b_) * unit(b_.position() - a_.position());
  const Vec at = a_.position() + radius_a_ * outwards;
  const Vec force = row_.read(part) * left_of(outwards) - (depth_ ? depth_->force(part) : Vec{});
  loads.push_back({&a_, Load::Kind::teeth, at, force});
  loads.push_back({&b_, Load::Kind::teeth, at, -force});
}

Pinion::Pinion(Body& wheel, double radius, Body& bar, double half_length, double play)
    : wheel_(wheel),
      bar_(bar),
      radius_(radius),
      start_angle_(wheel.angle.position),
      start_place_(place().x),
      travel_(-half_length, half_length, start_place_) {
  if (wheel.slides()) depth_.emplace(radius - play, radius + play, place().y);
}

void Pinion::gather(Gathering& step) {
  step.rows.push_back(&row_);
  travel_.gather(step);
  if (depth_) depth_->gather(step);
}

void Pinion::measure() {
  const Vec along = bar_.pose().facing;
  const Vec now = place();
  row_.join(&bar_, bar_.position(), wheel_, wheel_.position(), along);
  row_.add(wheel_.angle, radius_);
  row_.line.gap = radius_ * (wheel_.angle.position - start_angle_) + now.x - start_place_;
  travel_.measure(bar_, wheel_, along, now.x);
  if (depth_) depth_->measure(bar_, wheel_, left_of(along), now.y);
}

void Pinion::report(Part part, std::vector<Load>& loads) const {
  const Vec along = bar_.pose().facing;
  const Vec at = wheel_.position() - radius_ * left_of(along);
  const Vec force = row_.read(part) * along + travel_.force(part) + (depth_ ? depth_->force(part) : Vec{});
  loads.push_back({&wheel_, Load::Kind::teeth, at, force});
  loads.push_back({&bar_, Load::Kind::teeth, at, -force});
}

}  // namespace ropelab::engine
