// Writing on the board. It has a place, so that it can be carried, and meets nothing.
#include "base/characters.hpp"
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

// In heights of the letters, and roughly, since only the page knows the font.
constexpr double letter_width = 0.6;
constexpr Vec margins{0.8, 0.6};

}  // namespace

std::unique_ptr<Equipment> make_label(const Order& order) {
  auto piece = std::make_unique<Equipment>();
  piece->add_body(order);
  const std::string& words = order.piece.name().empty() ? order.piece.id() : order.piece.name();
  piece->lettering = order.piece.label().height() / 2 *
                     (Vec{letter_width * static_cast<double>(count_characters(words)), 1} + margins);
  return piece;
}

}  // namespace ropelab::engine
