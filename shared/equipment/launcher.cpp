// Fires what is hooked to its muzzle, in no time, at a set speed relative to itself; see world/firing.cpp.
// With no mass it is fixed and meets nothing. With one it is a sled, which recoils.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

constexpr double sled_width = 0.16;
constexpr double sled_height = 0.06;

class Launcher : public Equipment {
 public:
  explicit Launcher(const Order& order) {
    const proto::Launcher& launcher = order.piece.launcher();
    Body& body = add_body(order);
    if (launcher.mass() > 0) make_loose_box(body, launcher.mass(), sled_width, sled_height, order.gravity);
    add_port("muzzle", body).charge = {launcher.speed() * heading(launcher.aim_deg() * pi / 180),
                                       launcher.delay()};
  }

  void hooked(const Port& own, Body& /*other*/) override { restless = restless || own.charge.has_value(); }

  // The work of its shots is added by the world, which outlasts them.
  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    if (bodies.front().x.mass == 0) readings.set_force(mount_force(loads, 0));
    readings.set_work(0);
  }
};

}  // namespace

std::unique_ptr<Equipment> make_launcher(const Order& order) { return std::make_unique<Launcher>(order); }

}  // namespace ropelab::engine
