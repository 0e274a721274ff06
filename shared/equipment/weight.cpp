// A uniform square, with no air resistance.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {

std::unique_ptr<Equipment> make_weight(const Order& order) {
  const proto::Weight& weight = order.piece.weight();
  const double size = weight.size();

  auto piece = std::make_unique<Equipment>();
  Body& body = piece->add_body(order);
  make_loose_box(body, weight.mass(), size, size, order.gravity);
  piece->add_port("top", body, {0, size / 2});
  piece->add_port("bottom", body, {0, -size / 2});
  piece->add_port("centre", body);
  return piece;
}

}  // namespace ropelab::engine
