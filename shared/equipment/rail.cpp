// A fixed line that collides with nothing. What is hooked to it runs along it without friction, and stops
// dead at its ends.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

class Rail : public Equipment {
 public:
  explicit Rail(const Order& order) {
    Port& slide = add_port("slide", add_body(order), {}, Port::Kind::slide);
    slide.takes_many = true;
    slide.half_length = order.piece.rail().length() / 2;
  }

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    readings.set_force(mount_force(loads, 0));
  }
};

}  // namespace

std::unique_ptr<Equipment> make_rail(const Order& order) { return std::make_unique<Rail>(order); }

}  // namespace ropelab::engine
