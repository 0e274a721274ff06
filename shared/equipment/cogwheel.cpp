// A uniform disc or a thin ring, of the pitch radius, on a frictionless axle. Teeth mesh with no play and no
// loss. A motor holds its speed while its torque suffices, and a brake is dry friction. They and the ratchet
// act from the piece that carries the axle, or else from the board.
#include "equipment/catalogue.hpp"
#include "mechanics/joints.hpp"

namespace ropelab::engine {
namespace {

constexpr double radians_per_second_per_rpm = full_turn / 60;

class Cogwheel : public Equipment {
 public:
  explicit Cogwheel(const Order& order) : movable_(order.piece.cogwheel().movable()) {
    const proto::Cogwheel& cog = order.piece.cogwheel();
    teeth = {static_cast<double>(cog.teeth()), cog.module(),
             cog.internal() ? Teeth::Form::inner : Teeth::Form::outer};
    const proto::FieldFacts& radii = schema::facts_of(proto::FieldFacts::RADIUS);
    const double radius =
        order.check.range(say::the_pitch_radius, teeth.pitch_radius(), radii.least(), radii.most(), "m");
    weight_ = cog.mass() * order.gravity;

    Body& wheel = add_body(order);
    if (movable_) set_loose(wheel, cog.mass(), order.gravity);
    add_port("teeth", wheel, {}, Port::Kind::teeth);
    add_port("shaft", wheel, {}, Port::Kind::shaft);
    if (cog.internal()) {
      wheel.let_turn(cog.mass() * radius * radius, radius);
    } else {
      const double hub =
          order.check.range("cogwheel.hub_radius", cog.has_hub_radius() ? cog.hub_radius() : radius / 2,
                            radii.least() / 2, radius * (1 + 1e-12), say::metres_of_pitch_radius);
      make_disc(wheel, cog.mass(), radius);
      wheel.outline = Outline::disc(hub);
      wheels.push_back({{&wheel, {}}, hub, cog.friction(), Wheel::Kind::hub});
      add_port("rim", wheel, {}, Port::Kind::rim);
    }
    add_port("axle", wheel).takes_many = true;

    if (cog.has_motor()) {
      motor_ = &add_constraint<Motor>(wheel, cog.motor().rpm() * radians_per_second_per_rpm,
                                      cog.motor().max_torque());
    }
    if (cog.brake_torque() > 0) {
      brake_ = &add_constraint<Motor>(wheel, std::nullopt, cog.brake_torque());
    }
    if (cog.ratchet() != proto::WAY_UNSET)
      ratchet_ = &add_constraint<Ratchet>(wheel, cog.ratchet() == proto::CCW ? 1 : -1);
  }

  void hooked(const Port& own, Body& other) override {
    if (!movable_ || own.name != "axle" || std::exchange(carried_, true)) return;
    for (Motor* drive : {motor_, brake_}) {
      if (drive != nullptr) drive->mount_on(other);
    }
    if (ratchet_ != nullptr) ratchet_->mount_on(other);
  }

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    if (!movable_) readings.set_force(mount_force(loads, weight_));
    readings.set_jammed(false);
    if (motor_ != nullptr) readings.set_work(motor_->work());
    double torque = motor_ == nullptr && brake_ == nullptr ? torque_on(bodies.front(), loads) : 0;
    for (const Motor* drive : {motor_, brake_}) torque += drive != nullptr ? drive->torque() : 0;
    readings.set_torque(torque);
  }

 private:
  bool movable_;
  bool carried_ = false;
  double weight_ = 0;
  Motor* motor_ = nullptr;
  Motor* brake_ = nullptr;
  Ratchet* ratchet_ = nullptr;
};

}  // namespace

std::unique_ptr<Equipment> make_cogwheel(const Order& order) { return std::make_unique<Cogwheel>(order); }

}  // namespace ropelab::engine
