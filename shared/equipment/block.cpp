// A uniform rectangle.
#include "equipment/kinds.hpp"

namespace ropelab::engine {

std::unique_ptr<Equipment> make_block(const Order& order) {
  const proto::Block& block = order.piece.block();
  const double mass = order.check.mass("block.mass", block.mass());
  const double width = order.check.size("block.width", block.has_width() ? block.width() : 0.1);
  const double height = order.check.size("block.height", block.has_height() ? block.height() : 0.06);

  auto piece = std::make_unique<Equipment>();
  Body& body = piece->add_body(order);
  make_loose_box(body, mass, width, height, order.gravity);
  piece->add_port("left", body, {-width / 2, 0});
  piece->add_port("right", body, {width / 2, 0});
  piece->add_port("top", body, {0, height / 2});
  piece->add_port("bottom", body, {0, -height / 2});
  piece->add_port("centre", body);
  return piece;
}

}  // namespace ropelab::engine
