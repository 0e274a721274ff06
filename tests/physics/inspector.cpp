#include "inspector.hpp"

#include "mechanics/body.hpp"

namespace ropelab {
namespace {

// A cord is drawn about this thick.
constexpr double most_depth = 0.005;
// An end this near a wheel can really go most of the way round it in one step.
constexpr double whipping_reach = 0.05;
constexpr double most_stretch = 0.005;
constexpr double most_tension = 1e6;
constexpr int most_strained_steps = steps_per_second / 10;
// A share of the energy in motion, and what 1 kg gains in 1 mm.
constexpr double energy_share = 0.005;
constexpr double least_energy = 0.01;
constexpr int ticks_to_hook = 5;
constexpr double least_rattle = 0.002;
constexpr int most_reversals = steps_per_second / 4;
constexpr double most_restoring_error = 0.001;

bool within(const Line& line, Vec point, double radius) {
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    const Vec from = line[i].at;
    const Vec to = line[i + 1].at;
    if (std::min(from.x, to.x) > point.x + radius || std::max(from.x, to.x) < point.x - radius) continue;
    if (distance_to_segment(from, to, point) < radius) return true;
  }
  return false;
}

bool in_table(const Line& line, const proto::Piece& table) {
  const engine::Pose pose{to_vec(table.at()), heading(table.angle_deg() * pi / 180)};
  const Vec middle{0, -0.02};
  const Vec half{table.table().length() / 2 - most_depth, 0.02 - most_depth};
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    if (enters_box(pose.to_local(line[i].at) - middle, pose.to_local(line[i + 1].at) - middle, half))
      return true;
  }
  return false;
}

double wrapped_length(const proto::RopeState& rope) {
  double sum = 0;
  for (const proto::Bend& bend : rope.route()) sum += bend.sweep() * std::abs(bend.radius());
  return sum;
}

// A rope runs in front of a wheel to whose axle or strap it is tied. Wheels that were hooked together, or
// share an axle, may overlap, and are in different planes for as long as they do.
bool in_other_plane(const proto::Snapshot& snapshot, const std::string& rope, int wheel) {
  const proto::Scene& scene = snapshot.scene();
  const proto::Piece& own = scene.equipment(wheel);
  for (int i = 0; i < snapshot.pieces_size() && !own.has_table(); ++i) {
    const double radius = rope_radius(scene.equipment(i));
    if (i != wheel && radius > 0 &&
        distance(centre_of(snapshot.pieces(i)), centre_of(snapshot.pieces(wheel))) <
            radius + rope_radius(own) - most_depth) {
      return true;
    }
  }
  const auto ties = [&](const std::string& port, const std::string& end) {
    return port.starts_with(own.id() + ".") && !port.ends_with(".rim") && end.starts_with(rope + ".");
  };
  return std::ranges::any_of(scene.connections(), [&](const proto::Connection& link) {
    return ties(link.a(), link.b()) || ties(link.b(), link.a());
  });
}

}  // namespace

double rope_length(const proto::Snapshot& snapshot) {
  double sum = 0;
  for (const proto::PieceState& state : snapshot.pieces()) sum += state.rope().length();
  return sum;
}

void Inspector::forget() {
  rounds_.clear();
  energy_ = {};
}

void Inspector::report(const std::string& kind, const std::string& what) {
  faults_.try_emplace(kind, what + " at step " + std::to_string(step_));
}

void Inspector::look(const World& world) {
  step_ = world.steps();
  if (!world.finite()) return report("overflow", "the bench");
  world.capture(snapshot_, edition_);
  const proto::Snapshot& snapshot = snapshot_;
  for (int i = 0; i < snapshot.pieces_size(); ++i) {
    const proto::Piece& piece = snapshot.scene().equipment(i);
    if (piece.has_rope() && !piece.rope().loop()) check_clearance(snapshot, i);
    if (!piece.has_rope()) check_rattle(piece.id(), centre_of(snapshot.pieces(i)));
  }
  for (const proto::Hand& hand : world.hands())
    check_rattle("hand " + std::to_string(hand.seat()), to_vec(hand.grip()));
  if (step_ % steps_per_second == 0) check_restoring();
  if (step_ % steps_per_tick != 0) return;
  const proto::Readings readings = world.readings();
  for (int i = 0; i < snapshot.pieces_size(); ++i) {
    if (snapshot.pieces(i).has_rope() && !snapshot.scene().equipment(i).rope().has_stiffness())
      check_strain(snapshot.pieces(i), readings.pieces(i));
  }
  check_energy(world, readings);
}

void Inspector::check_clearance(const proto::Snapshot& snapshot, int rope) {
  const proto::PieceState& state = snapshot.pieces(rope);
  const Line route = route_line(state.rope());
  const Line shape = shape_line(state.rope());
  engine::Bounds bounds;
  for (const Line* line : {&route, &shape}) {
    for (const Mark& mark : *line) {
      if (!std::isfinite(mark.at.x + mark.at.y)) return report("overflow", state.id());
      bounds.include(mark.at);
    }
  }
  for (int i = 0; i < snapshot.pieces_size(); ++i) {
    const proto::Piece& piece = snapshot.scene().equipment(i);
    const double radius = rope_radius(piece);
    if ((radius == 0 && !piece.has_table()) || std::ranges::count(state.rope().in_front_of(), piece.id()) > 0)
      continue;
    const auto fault = [&](const char* kind) {
      if (!in_other_plane(snapshot, state.id(), i)) report(kind, state.id() + " and " + piece.id());
    };
    if (piece.has_table()) {
      if (!bounds.near(to_vec(piece.at()), piece.table().length() / 2 + 0.04)) continue;
      if (in_table(route, piece)) fault("route in a table");
      if (in_table(shape, piece)) fault("shape in a table");
      continue;
    }
    const Vec centre = centre_of(snapshot.pieces(i));
    const bool near = bounds.near(centre, radius + whipping_reach);
    const bool end_near = std::min(distance(route.front().at, centre), distance(route.back().at, centre)) <
                          radius + whipping_reach;
    if (!near || end_near) rounds_.erase({rope, i});
    if (!near) continue;
    const double clear = radius - std::min(most_depth, radius / 2);
    if (within(route, centre, clear)) fault("route in a wheel");
    if (within(shape, centre, clear)) fault("shape in a wheel");
    if (end_near) continue;
    const Round now{angle_round(route, centre), angle_round(shape, centre)};
    Round& last = rounds_.try_emplace({rope, i}, now).first->second;
    if (std::abs(now.route - last.route) > 1.5 * pi) fault("route through a wheel");
    if (std::abs(now.shape - last.shape) > 1.5 * pi) fault("shape through a wheel");
    last = now;
  }
}

void Inspector::check_strain(const proto::PieceState& rope, const proto::PieceReadings& readings) {
  const auto lasts = [](bool fault, int& steps) {
    steps = fault ? steps + steps_per_tick : 0;
    return steps > most_strained_steps;
  };
  const double stretch = readings.stretch();
  if (lasts(stretch > most_stretch * rope.rope().length(), stretched_steps_[rope.id()]))
    report("stretch", rope.id() + " by " + std::to_string(stretch) + " m");
  const double tension = std::max(readings.tension_a(), readings.tension_b());
  if (lasts(tension > most_tension, overloaded_steps_[rope.id()]))
    report("runaway tension", rope.id() + " at " + std::to_string(tension) + " N");
}

void Inspector::check_rattle(const std::string& name, Vec at) {
  Track& last = tracks_[name];
  const Vec move = at - last.at;
  const bool reverses = norm(move) > least_rattle && dot(unit(move), unit(last.move)) < -0.5;
  last = {at, move, reverses ? last.reversals + 1 : 0};
  if (last.reversals > most_reversals) report("rattle", name);
}

void Inspector::check_restoring() {
  const proto::Snapshot restored = World(snapshot_).capture();
  for (int i = 0; i < snapshot_.pieces_size(); ++i) {
    const double gained =
        wrapped_length(restored.pieces(i).rope()) - wrapped_length(snapshot_.pieces(i).rope());
    if (std::abs(gained) > most_restoring_error)
      report("restored wrongly", snapshot_.pieces(i).id() + " by " + std::to_string(gained) + " m");
  }
}

void Inspector::check_energy(const World& world, const proto::Readings& readings) {
  const proto::Energy& parts = readings.energy();
  double energy = parts.kinetic() + parts.gravitational() + parts.spring();
  energy_.most_moving = std::max(energy_.most_moving, parts.kinetic() + parts.spring());
  const auto check = [&](const char* kind, double joules) {
    if (joules > least_energy + energy_share * energy_.most_moving)
      report(kind, std::to_string(joules) + " J of " + std::to_string(energy_.most_moving));
  };
  const double balance = energy + parts.thermal() - parts.work();
  if (!energy_.balance) energy_.balance = balance;
  check("ledger", std::abs(balance - *energy_.balance));

  for (const proto::PieceReadings& piece : readings.pieces()) energy -= piece.work();
  // A hook that was just made is still drawing its pieces together.
  energy_.least =
      world.hands().empty() && ++energy_.ticks > ticks_to_hook ? std::min(energy_.least, energy) : HUGE_VAL;
  check("gain of energy", energy - energy_.least);
}

}  // namespace ropelab
