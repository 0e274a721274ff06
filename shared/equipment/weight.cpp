// A uniform square, with no air resistance.
#include "equipment/kinds.hpp"

namespace ropelab::engine {

std::unique_ptr<Equipment> make_weight(const Order& order) {
  const proto::Weight& weight = order.piece.weight();
  const double mass = order.check.mass("weight.mass", weight.mass());
  const double size = order.check.size("weight.size", weight.has_size() ? weight.size() : 0.04);

  auto piece = std::make_unique<Equipment>();
  Body& body = piece->add_body(order);
  make_loose_box(body, mass, size, size, order.gravity);
  piece->add_port("top", body, {0, size / 2});
  piece->add_port("bottom", body, {0, -size / 2});
  piece->add_port("centre", body);
  return piece;
}

}  // namespace ropelab::engine
