// A uniform disc of the pitch radius on a fixed, frictionless axle. Teeth mesh with no play and no loss.
// A motor holds its speed while its torque suffices, and a brake is dry friction.
#include "equipment/catalogue.hpp"
#include "mechanics/joints.hpp"

namespace ropelab::engine {
namespace {

constexpr double radians_per_second_per_rpm = full_turn / 60;

class Cogwheel : public Equipment {
 public:
  explicit Cogwheel(const Order& order) {
    const proto::Cogwheel& cog = order.piece.cogwheel();
    teeth = {static_cast<double>(cog.teeth()), cog.module()};
    const proto::FieldFacts& radii = schema::facts_of(proto::FieldFacts::RADIUS);
    const double radius =
        order.check.range(say::the_pitch_radius, teeth.pitch_radius(), radii.least(), radii.most(), "m");
    const double hub =
        order.check.range("cogwheel.hub_radius", cog.has_hub_radius() ? cog.hub_radius() : radius / 2,
                          radii.least() / 2, radius * (1 + 1e-12), say::metres_of_pitch_radius);
    weight_ = cog.mass() * order.gravity;

    Body& wheel = add_body(order);
    make_disc(wheel, cog.mass(), radius);
    wheel.outline = Outline::disc(hub);
    wheels.push_back({{&wheel, {}}, hub, cog.friction(), Wheel::Kind::hub});
    add_port("teeth", wheel, {}, Port::Kind::teeth);
    add_port("shaft", wheel, {}, Port::Kind::shaft);
    add_port("rim", wheel, {}, Port::Kind::rim);

    if (cog.has_motor()) {
      motor_ = &add_constraint<Motor>(wheel, cog.motor().rpm() * radians_per_second_per_rpm,
                                      cog.motor().max_torque());
    }
    if (cog.brake_torque() > 0) {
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

std::unique_ptr<Equipment> make_cogwheel(const Order& order) { return std::make_unique<Cogwheel>(order); }

}  // namespace ropelab::engine
