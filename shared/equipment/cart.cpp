// A uniform chassis on two uniform discs with frictionless axles. Nothing resists its rolling.
#include "equipment/kinds.hpp"
#include "mechanics/joints.hpp"

namespace ropelab::engine {

std::unique_ptr<Equipment> make_cart(const Order& order) {
  const proto::Cart& cart = order.piece.cart();
  const Check& check = order.check;
  const double mass = check.mass("cart.mass", cart.mass());
  const double width = check.size("cart.width", cart.has_width() ? cart.width() : 0.16);
  const double height = check.size("cart.height", cart.has_height() ? cart.height() : 0.04);
  const double radius =
      check.radius("cart.wheel_radius", cart.has_wheel_radius() ? cart.wheel_radius() : 0.02);
  const double wheel_mass = check.mass_or_ideal("cart.wheel_mass", cart.wheel_mass());

  auto piece = std::make_unique<Equipment>();
  Body& chassis = piece->add_body(order);
  make_loose_box(chassis, mass, width, height, order.gravity);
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
