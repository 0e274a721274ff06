// A massless, rigid link. Hooked at both ends it is only a distance, and meets nothing that moves.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

constexpr double case_width = 0.025;

class ForceMeter : public Equipment {
 public:
  explicit ForceMeter(const Order& order) {
    const double length = order.piece.force_meter().length();
    Body& body = add_body(order);
    make_loose_box(body, 0, std::min(case_width, length), length, order.gravity);
    add_port("a", body, {0, length / 2});
    add_port("b", body, {0, -length / 2});
  }

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    const Pose pose = bodies.front().pose();
    double pull = 0;
    for (const Load& load : loads) {
      if (pose.to_local(load.at).y < 0) pull -= dot(load.force, left_of(pose.facing));
    }
    readings.set_force(pull);
  }
};

}  // namespace

std::unique_ptr<Equipment> make_force_meter(const Order& order) {
  return std::make_unique<ForceMeter>(order);
}

}  // namespace ropelab::engine
