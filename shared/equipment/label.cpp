// Writing on the board. It has a place, so that it can be carried, and meets nothing.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

class Label : public Equipment {
 public:
  explicit Label(const Order& order) { add_body(order); }
};

}  // namespace

std::unique_ptr<Equipment> make_label(const Order& order) { return std::make_unique<Label>(order); }

}  // namespace ropelab::engine
