// A uniform disc on an axle, in a massless strap that has a hook below and an eye above. A brake is dry
// friction, and acts from the board: the strap could not bear it.
#include "equipment/catalogue.hpp"
#include "mechanics/joints.hpp"

namespace ropelab::engine {
namespace {

constexpr double hook_radii = 1.6;

// A strap with nothing on it hangs hook down, as if its hook had a trace of weight.
class HookWeight : public Constraint {
 public:
  HookWeight(Freedom& angle, double gravity) : angle_(angle), gravity_(gravity) {}

  void gather(Gathering& /*step*/) override {
    angle_.fall = -gravity_ * std::sin(angle_.position) / angle_.reach / 20;
  }
  void measure() override {}

 private:
  Freedom& angle_;
  double gravity_;
};

class Pulley : public Equipment {
 public:
  explicit Pulley(const Order& order) : movable_(order.piece.pulley().movable()) {
    const proto::Pulley& pulley = order.piece.pulley();
    const double radius = pulley.radius();
    const double mass = pulley.mass();
    weight_ = mass * order.gravity;

    Body& wheel = add_body(order);
    make_disc(wheel, mass, radius);
    if (pulley.brake_torque() > 0)
      brake_ = &add_constraint<Motor>(wheel, std::nullopt, pulley.brake_torque());
    wheels.push_back({.centre = {&wheel, {}},
                      .radius = radius,
                      .friction = pulley.friction(),
                      .ideal = mass == 0 && brake_ == nullptr});
    Body& strap = movable_ ? add_body(order) : mount_;
    strap.piece = order.index;
    if (movable_) {
      set_loose(wheel, mass, order.gravity);
      set_loose(strap, 0, order.gravity);
      strap.let_swing(0, hook_radii * radius);
      strap.spin(0);
      add_constraint<Pin>(Point{&wheel, {}}, Point{&strap, {}});
      add_constraint<HookWeight>(strap.angle, order.gravity);
    }
    add_port("axle", strap).takes_many = true;
    add_port("hook", strap, {0, -hook_radii * radius});
    add_port("eye", strap, {0, hook_radii * radius});
    add_port("rim", wheel, {}, Port::Kind::rim);
    add_port("shaft", wheel, {}, Port::Kind::shaft);
  }

  void placed() override { mount_.place(bodies.front().position()); }
  Body& frame() override { return bodies.back(); }

  // A scene starts the wheel at the strap's angle, so its points are turned back to where they are.
  void restate(proto::Piece& piece, bool /*tethered*/) const override {
    const Vec ahead = heading(bodies.front().angle.position - bodies.back().angle.position);
    for (proto::NamedPoint& point : *piece.mutable_points()) {
      if (movable_) *point.mutable_at() = to_proto(turned(to_vec(point.at()), ahead));
    }
  }

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    if (!movable_) readings.set_force(mount_force(loads, weight_));
    readings.set_torque(brake_ != nullptr ? brake_->torque() : torque_on(bodies.front(), loads));
  }

 private:
  bool movable_;
  double weight_ = 0;
  const Motor* brake_ = nullptr;
  Body mount_;  // A fixed pulley's strap, which has no state.
};

}  // namespace

std::unique_ptr<Equipment> make_pulley(const Order& order) { return std::make_unique<Pulley>(order); }

}  // namespace ropelab::engine
