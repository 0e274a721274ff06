// A thin uniform rod on a fixed, frictionless pivot at its centre. Ropes pass in front of it.
#include "base/limits.hpp"
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

constexpr double rod_thickness = 0.02;

class Lever : public Equipment {
 public:
  explicit Lever(const Order& order) {
    const proto::Lever& lever = order.piece.lever();
    const double length = lever.length();
    const double mass = lever.mass();
    order.check.range(say::the_number_of_holes, lever.holes_size(), 0, limits::holes);
    weight_ = mass * order.gravity;

    Body& rod = add_body(order);
    rod.let_swing(mass * length * length / 12, length / 2);
    rod.outline = Outline::box(length, rod_thickness);
    for (int i = 0; i < lever.holes_size(); ++i) {
      const std::string number = std::to_string(i);
      const double place =
          order.check.range("lever.holes[" + number + "]", lever.holes(i), -length / 2, length / 2, "m");
      add_port("hole" + number, rod, {place, 0});
    }
  }

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    readings.set_force(mount_force(loads, weight_));
    readings.set_torque(torque_on(bodies.front(), loads));
  }

 private:
  double weight_ = 0;
};

}  // namespace

std::unique_ptr<Equipment> make_lever(const Order& order) { return std::make_unique<Lever>(order); }

}  // namespace ropelab::engine
