// A thin uniform bar, whose moment of inertia is m L^2 / 12. It does not bend. Ropes pass in front of it.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {

std::unique_ptr<Equipment> make_rod(const Order& order) {
  constexpr double width = 0.02;
  const double mass = order.piece.rod().mass();
  const double length = order.piece.rod().length();

  auto piece = std::make_unique<Equipment>();
  piece->girth = width / 2;
  Body& body = piece->add_body(order);
  set_loose(body, mass, order.gravity);
  body.let_swing(mass * length * length / 12, length / 2);
  body.outline = Outline::box(length, width);
  piece->add_port("a", body, {-length / 2, 0}).takes_many = true;
  piece->add_port("b", body, {length / 2, 0}).takes_many = true;
  piece->add_port("centre", body).takes_many = true;
  return piece;
}

}  // namespace ropelab::engine
