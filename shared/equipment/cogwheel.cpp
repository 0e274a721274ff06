// A uniform disc of the pitch radius on a fixed, frictionless axle. Teeth mesh with no play and no loss.
// A motor holds its speed while its torque suffices, and a brake is dry friction.
#include "base/limits.hpp"
#include "equipment/kinds.hpp"
#include "mechanics/joints.hpp"

namespace ropelab::engine {
namespace {

constexpr double radians_per_second_per_rpm = full_turn / 60;

class Cogwheel : public Equipment {
 public:
  explicit Cogwheel(const Order& order) {
    const proto::Cogwheel& cog = order.piece.cogwheel();
    const Check& check = order.check;
    check.range("cogwheel.teeth", cog.teeth(), limits::least_teeth, limits::most_teeth);
    check.range("cogwheel.module", module_of(cog), 0.0001, 1, "m");
    const double radius = check.radius("the pitch radius (teeth x module / 2)", pitch_radius(cog));
    const double mass = check.mass_or_ideal("cogwheel.mass", cog.has_mass() ? cog.mass() : 0.1);
    const double hub =
        check.range("cogwheel.hub_radius", cog.has_hub_radius() ? cog.hub_radius() : radius / 2,
                    limits::least_size / 4, radius * (1 + 1e-12), "m, the pitch radius");
    const double friction = check.friction("cogwheel.friction", cog.has_friction() ? cog.friction() : 1);
    weight_ = mass * order.gravity;

    Body& wheel = add_body(order);
    make_disc(wheel, mass, radius);
    wheel.outline = Outline::disc(hub);
    wheels.push_back({{&wheel, {}}, hub, friction, Wheel::Kind::hub});
    add_port("teeth", wheel, {}, Port::Kind::teeth);
    add_port("shaft", wheel, {}, Port::Kind::shaft);
    add_port("rim", wheel, {}, Port::Kind::rim);

    if (cog.has_motor()) {
      const double most_rpm = std::floor(limits::spin / radians_per_second_per_rpm);
      const double rpm = check.range("cogwheel.motor.rpm", cog.motor().rpm(), -most_rpm, most_rpm);
      const double torque = check.strength("cogwheel.motor.max_torque", cog.motor().max_torque(), "N m");
      motor_ = &add_constraint<Motor>(wheel, rpm * radians_per_second_per_rpm, torque);
    }
    if (check.strength("cogwheel.brake_torque", cog.brake_torque(), "N m") > 0) {
      brake_ = &add_constraint<Motor>(wheel, std::nullopt, cog.brake_torque());
    }
  }

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    readings.set_force(mount_force(loads, weight_));
    readings.set_jammed(false);
    if (motor_ != nullptr) readings.set_work(motor_->work());
    double torque = motor_ == nullptr && brake_ == nullptr ? torque_on(bodies.front(), loads) : 0;
    for (const Motor* drive : {motor_, brake_}) torque += drive != nullptr ? drive->torque() : 0;
    readings.set_torque(torque);
  }

 private:
  double weight_ = 0;
  const Motor* motor_ = nullptr;
  const Motor* brake_ = nullptr;
};

}  // namespace

double module_of(const proto::Cogwheel& cogwheel) {
  return cogwheel.has_module() ? cogwheel.module() : 0.005;
}

std::unique_ptr<Equipment> make_cogwheel(const Order& order) { return std::make_unique<Cogwheel>(order); }

}  // namespace ropelab::engine
