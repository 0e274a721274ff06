// What must be kept in any mechanism. ROPELAB_DRAWS sets how many are drawn of each family.
#include <gmock/gmock.h>

#include "contraptions.hpp"
#include "scene/scene_file.hpp"
#include "tests/support/settings.hpp"
#include "world/world.hpp"

namespace ropelab {
namespace {

using Family = std::function<proto::Scene(Contraptions)>;

constexpr double allowed = 0.005;

void for_each_drawn(const Family& family, const std::function<void(const proto::Scene&)>& check) {
  for (int seed = 1; seed <= setting("ROPELAB_DRAWS", 6); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    check(family(Contraptions(seed)));
  }
}

// Looks every 1/30 s.
void watch(const proto::Scene& scene, double seconds, const std::function<void(const World&)>& look) {
  World world(scene);
  for (; world.steps() <= seconds * steps_per_second; world.step()) {
    if (world.steps() % 8 == 0) look(world);
  }
}

// As shares of the peak kinetic energy.
struct Account {
  double error = 0;
  double heat = 0;
  double cooling = 0;
};

Account account_of(const proto::Scene& scene) {
  std::optional<double> start;
  double peak = 0;
  Account most;
  watch(scene, 20, [&](const World& world) {
    const proto::Energy now = world.readings().energy();
    const double balance = now.kinetic() + now.gravitational() + now.spring() + now.thermal() - now.work();
    if (!start) start = balance;
    peak = std::max(peak, now.kinetic());
    most = {std::max(most.error, std::abs(balance - *start)), std::max(most.heat, now.thermal()),
            std::max(most.cooling, most.heat - now.thermal())};
  });
  return {most.error / peak, most.heat / peak, most.cooling / peak};
}

const std::map<std::string, Family> families{
    {"ideal_chain", [](Contraptions it) { return it.ideal_chain(); }},
    {"rough_chain", [](Contraptions it) { return it.rough_chain(); }},
    {"ideal_free_chain", [](Contraptions it) { return it.free_chain(false); }},
    {"rough_free_chain", [](Contraptions it) { return it.free_chain(true); }},
    {"collisions", [](Contraptions it) { return it.collisions(); }},
    {"workshop", [](Contraptions it) { return it.workshop(); }},
    {"ideal_linkage", [](Contraptions it) { return it.ideal_linkage(); }},
    {"engine_room", [](Contraptions it) { return it.engine_room(); }},
    {"ideal_elastics", [](Contraptions it) { return it.ideal_elastics(); }},
    {"rigging", [](Contraptions it) { return it.rigging(); }},
    {"ideal_bowl", [](Contraptions it) { return it.ideal_bowl(); }},
    {"fairground", [](Contraptions it) { return it.fairground(); }},
    {"air_table", [](Contraptions it) { return it.air_table(); }},
};

class Conservation : public testing::TestWithParam<std::string> {
 protected:
  const Family& family = families.at(GetParam());
};

TEST_P(Conservation, EnergyAndHeatLessWorkStayLevel) {
  double worst = 0;
  for_each_drawn(family, [&](const proto::Scene& scene) {
    const Account account = account_of(scene);
    EXPECT_LT(account.error, allowed) << print_scene(scene);
    EXPECT_LT(GetParam().starts_with("ideal") ? account.heat : account.cooling, allowed)
        << print_scene(scene);
    worst = std::max(worst, account.error);
  });
  std::printf("measured: %s, off by %.1e at most\n", GetParam().c_str(), worst);
}

proto::Scene shifted(proto::Scene scene, double by) {
  for (proto::Piece& piece : *scene.mutable_equipment()) piece.mutable_at()->set_x(piece.at().x() + by);
  return scene;
}

proto::Scene reordered(proto::Scene scene) {
  std::ranges::reverse(*scene.mutable_equipment());
  std::ranges::reverse(*scene.mutable_connections());
  for (proto::Connection& connection : *scene.mutable_connections())
    connection.mutable_a()->swap(*connection.mutable_b());
  return scene;
}

// So that its mirror image has its face on the same side, a track is laid from its other end.
void lay_backwards(proto::Piece& piece) {
  Vec at = to_vec(piece.at());
  double angle = piece.angle_deg() * pi / 180;
  for (const proto::Track::Stretch& stretch : piece.track().path()) {
    const double turn = stretch.turn_deg() * pi / 180;
    at +=
        (stretch.length() + 2 * stretch.radius() * std::sin(std::abs(turn) / 2)) * heading(angle + turn / 2);
    angle += turn;
  }
  *piece.mutable_at() = to_proto(at);
  piece.set_angle_deg(angle * 180 / pi);
  std::ranges::reverse(*piece.mutable_track()->mutable_path());
}

proto::Scene mirrored(proto::Scene scene) {
  const auto flip = [](proto::Vec& vec) { vec.set_x(-vec.x()); };
  std::set<std::string> bars;
  for (proto::Piece& piece : *scene.mutable_equipment()) {
    if (piece.has_track()) lay_backwards(piece);
    for (int i = 0; i < piece.plate().corners_size(); ++i) flip(*piece.mutable_plate()->mutable_corners(i));
    flip(*piece.mutable_at());
    flip(*piece.mutable_velocity());
    piece.set_angle_deg(-piece.angle_deg());
    piece.set_omega(-piece.omega());
    if (piece.cogwheel().has_motor())
      piece.mutable_cogwheel()->mutable_motor()->set_rpm(-piece.cogwheel().motor().rpm());
    if (const proto::Way way = piece.cogwheel().ratchet(); way != proto::WAY_UNSET)
      piece.mutable_cogwheel()->set_ratchet(way == proto::CW ? proto::CCW : proto::CW);
    if (piece.has_launcher()) piece.mutable_launcher()->set_aim_deg(180 - piece.launcher().aim_deg());
    if (piece.has_driver()) flip(*piece.mutable_driver()->mutable_amplitude());
    for (proto::NamedPoint& point : *piece.mutable_points()) flip(*point.mutable_at());
    if (piece.has_rod() || piece.has_rack()) bars.insert(piece.id());
    if (piece.has_puller())
      flip(piece.puller().has_force() ? *piece.mutable_puller()->mutable_force()
                                      : *piece.mutable_puller()->mutable_velocity());
    for (int i = 0; i < piece.lever().holes_size(); ++i)
      piece.mutable_lever()->set_holes(i, -piece.lever().holes(i));
    for (int i = 0; i < piece.rope().around_size(); ++i)
      piece.mutable_rope()->mutable_around(i)->set_way(piece.rope().around(i).way() == proto::CW ? proto::CCW
                                                                                                 : proto::CW);
  }
  for (proto::Connection& connection : *scene.mutable_connections()) {
    for (std::string* port : {connection.mutable_a(), connection.mutable_b()}) {
      const std::size_t dot = port->find('.');
      if (port->ends_with(".left") || port->ends_with(".right"))
        port->replace(dot, std::string::npos, port->ends_with(".left") ? ".right" : ".left");
      if (bars.contains(port->substr(0, dot)) && port->size() == dot + 2)
        port->back() = port->back() == 'a' ? 'b' : 'a';
    }
  }
  return scene;
}

// Rounding differs, and these motions are chaotic, so they are compared before that can grow.
std::map<std::string, Vec> places_soon(const proto::Scene& scene) {
  World world(scene);
  while (world.steps() < steps_per_second / 2) world.step();
  std::map<std::string, Vec> places;
  const proto::Snapshot snapshot = world.capture();
  for (int i = 0; i < snapshot.pieces_size(); ++i) {
    if (!snapshot.pieces(i).has_rope()) places[snapshot.pieces(i).id()] = centre_of(snapshot.pieces(i));
  }
  return places;
}

TEST_P(Conservation, AMirroredShiftedOrReorderedSceneRunsTheSame) {
  for_each_drawn(family, [&](const proto::Scene& scene) {
    const auto in_mirror = places_soon(mirrored(scene));
    const auto further = places_soon(shifted(scene, 3.3));
    const auto in_other_order = places_soon(reordered(scene));
    for (const auto& [id, place] : places_soon(scene)) {
      // A track's place is that of one end, and the floor's clamps are numbered as they come.
      const auto piece = std::ranges::find(scene.equipment(), id, &proto::Piece::id);
      if (piece == scene.equipment().end() || piece->has_track()) continue;
      EXPECT_LT(distance(in_mirror.at(id), {-place.x, place.y}), 1e-4) << id;
      EXPECT_LT(distance(further.at(id), place + Vec{3.3, 0}), 1e-4) << id;
      EXPECT_LT(distance(in_other_order.at(id), place), 1e-4) << id;
    }
  });
}

INSTANTIATE_TEST_SUITE_P(, Conservation,
                         testing::Values("ideal_chain", "rough_chain", "ideal_free_chain", "rough_free_chain",
                                         "collisions", "workshop", "ideal_linkage", "engine_room",
                                         "ideal_elastics", "rigging", "ideal_bowl", "fairground",
                                         "air_table"),
                         [](const auto& family) { return family.param; });

TEST(Momenta, AreKeptWhereNothingOutsideActs) {
  for (const char* name : {"ideal_free_chain", "rough_free_chain"}) {
    for_each_drawn(families.at(name), [&](const proto::Scene& scene) {
      std::optional<std::pair<Vec, double>> start;
      watch(scene, 10, [&](const World& world) {
        const proto::Snapshot snapshot = world.capture();
        Vec momentum;
        double spin = 0;
        double sizes = 0;
        for (int i = 0; i < snapshot.pieces_size(); ++i) {
          if (!scene.equipment(i).has_weight()) continue;
          const double mass = scene.equipment(i).weight().mass();
          const proto::BodyState& body = snapshot.pieces(i).bodies(0);
          const Vec own = mass * Vec{body.vx(), body.vy()};
          momentum += own;
          spin += cross({body.x(), body.y() - 15}, own) + mass * 0.04 * 0.04 / 6 * body.omega();
          sizes += norm(own);
        }
        if (!start) start = {momentum, spin};
        ASSERT_LE(distance(momentum, start->first), 1e-4 * sizes + 1e-5) << name << " at " << world.steps();
        ASSERT_LE(std::abs(spin - start->second), 1e-3 * sizes + 1e-4) << name << " at " << world.steps();
      });
    });
  }
}

}  // namespace
}  // namespace ropelab
