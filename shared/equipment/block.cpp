// A uniform rectangle.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {

std::unique_ptr<Equipment> make_block(const Order& order) {
  const proto::Block& block = order.piece.block();
  const double width = block.width();
  const double height = block.height();

  auto piece = std::make_unique<Equipment>();
  piece->stacks = true;
  Body& body = piece->add_body(order);
  make_loose_box(body, block.mass(), width, height, order.gravity);
  piece->add_port("left", body, {-width / 2, 0});
  piece->add_port("right", body, {width / 2, 0});
  piece->add_port("top", body, {0, height / 2});
  piece->add_port("bottom", body, {0, -height / 2});
  piece->add_port("centre", body);
  return piece;
}

}  // namespace ropelab::engine
