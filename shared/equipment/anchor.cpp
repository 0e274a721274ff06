// A fixed point that collides with nothing.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

class Anchor : public Equipment {
 public:
  explicit Anchor(const Order& order) { add_port("eye", add_body(order)).takes_many = true; }

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    readings.set_force(mount_force(loads, 0));
  }
};

}  // namespace

std::unique_ptr<Equipment> make_anchor(const Order& order) { return std::make_unique<Anchor>(order); }

std::string fix_to_board(proto::Piece& piece) {
  piece.mutable_anchor();
  return "eye";
}

}  // namespace ropelab::engine
