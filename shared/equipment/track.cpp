// A fixed strip of straights and true arcs. Ropes pass in front of it.
#include "base/limits.hpp"
#include "equipment/catalogue.hpp"
#include "mechanics/path.hpp"

namespace ropelab::engine {
namespace {

constexpr double least_turn_deg = 0.01;

class Track : public Equipment {
 public:
  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    readings.set_force(mount_force(loads, 0));
  }
};

Path::Stretch read_stretch(const proto::Track::Stretch& stretch, int index, const Check& check) {
  check.fields(stretch, "track.path[" + std::to_string(index) + "].");
  if (stretch.has_length() == stretch.has_radius() || stretch.has_radius() != stretch.has_turn_deg())
    check.refuse(say::stretch_malformed(index + 1));
  if (stretch.has_radius() && std::abs(stretch.turn_deg()) < least_turn_deg)
    check.refuse(say::arc_without_turn(index + 1, least_turn_deg));
  return {stretch.length(), stretch.radius(), stretch.turn_deg() * pi / 180};
}

}  // namespace

std::unique_ptr<Equipment> make_track(const Order& order) {
  const proto::Track& track = order.piece.track();
  order.check.range(say::the_number_of_stretches, track.path_size(), 1, limits::stretches);
  auto piece = std::make_unique<Track>();
  std::vector<Path::Stretch> stretches;
  for (int i = 0; i < track.path_size(); ++i) {
    const Path::Stretch& stretch = stretches.emplace_back(read_stretch(track.path(i), i, order.check));
    if (stretch.turn > 0) piece->tightest_hollow = std::min(piece->tightest_hollow, stretch.radius);
  }
  piece->add_body(order).outline = Outline::along(Path(stretches));
  return piece;
}

}  // namespace ropelab::engine
