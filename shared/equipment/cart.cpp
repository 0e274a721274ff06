// A uniform chassis on two uniform discs with frictionless axles. Nothing resists its rolling.
#include "equipment/catalogue.hpp"
#include "mechanics/joints.hpp"

namespace ropelab::engine {

std::unique_ptr<Equipment> make_cart(const Order& order) {
  const proto::Cart& cart = order.piece.cart();
  const double width = cart.width();
  const double height = cart.height();
  const double radius = cart.wheel_radius();
  const double wheel_mass = cart.wheel_mass();

  auto piece = std::make_unique<Equipment>();
  piece->stacks = true;
  Body& chassis = piece->add_body(order);
  make_loose_box(chassis, cart.mass(), width, height, order.gravity);
  for (const double side : {-1, 1}) {
    const Vec axle{0.3 * side * width, -height / 2};
    Body& wheel = piece->add_body(order, axle);
    make_disc(wheel, wheel_mass, radius);
    set_loose(wheel, wheel_mass, order.gravity);
    wheel.spin(-dot(chassis.velocity(), chassis.pose().facing) / radius);  // It starts out rolling.
    piece->add_constraint<Pin>(Point{&chassis, axle}, Point{&wheel, {}});
    if (wheel_mass > 0) continue;
    wheel.carrier = &chassis;
    chassis.casters.emplace_back(&wheel, axle);
  }
  piece->add_port("left", chassis, {-width / 2, 0});
  piece->add_port("right", chassis, {width / 2, 0});
  piece->add_port("top", chassis, {0, height / 2});
  piece->add_port("centre", chassis);
  return piece;
}

}  // namespace ropelab::engine
