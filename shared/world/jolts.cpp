#include "world/jolts.hpp"

namespace ropelab::engine {
namespace {

// Blows that are this much alike are shown as one, so that a rattle does not pile them up.
constexpr double same_place = 0.005;
constexpr double same_direction = 0.99;
constexpr long most_blows = 16;  // On one body.

}  // namespace

void Jolts::add_step(const Rig& rig) {
  seconds_ += step_seconds;
  if (!rig.mechanics.jolted()) return;
  std::vector<Load> loads;
  rig.mechanics.report(Part::jolt, loads);
  // A hand's fingers are no part of the piece that they hold, and may be gone before this is read.
  std::erase_if(loads, [&](const Load& load) {
    return load.force == Vec{} || load.body->piece < 0 || rig.cord(load.body->piece) != nullptr;
  });
  add(loads);
  for (int piece = 0; piece < rig.size(); ++piece) {
    if (const Cord* cord = rig.cord(piece)) {
      tugs_[piece][0] += cord->tension_a(Part::jolt);
      tugs_[piece][1] += cord->tension_b(Part::jolt);
    }
  }
}

void Jolts::add(const std::vector<Load>& blows) {
  for (const Load& load : blows) {
    const Vec local = load.body->pose().to_local(load.at);
    const auto [first, last] = blows_.equal_range(load.body->piece);
    const auto twin = std::find_if(first, last, [&](const auto& entry) {
      const Blow& blow = entry.second;
      return blow.load.body == load.body && blow.load.kind == load.kind &&
             distance(blow.local, local) < same_place &&
             dot(unit(blow.load.force), unit(load.force)) > same_direction;
    });
    if (twin == last && std::distance(first, last) < most_blows) {
      blows_.emplace(load.body->piece, Blow{load, local});
    } else {
      (twin != last ? twin : first)->second.load.force += load.force;
    }
  }
}

void Jolts::move(const Rig& from, const Rig& to) {
  for (auto& [piece, blow] : blows_) {
    const std::deque<Body>& before = from.pieces[piece]->bodies;
    const std::deque<Body>& after = to.pieces[piece]->bodies;
    const auto index = static_cast<std::size_t>(
        std::ranges::find(before, blow.load.body, [](const Body& body) { return &body; }) - before.begin());
    blow.load.body = &after[index < std::min(before.size(), after.size()) ? index : 0];
  }
}

void Jolts::clear() { *this = {}; }

void Jolts::spread(std::vector<Load>& loads) const {
  for (const auto& [piece, blow] : blows_) {
    const Load& load = blow.load;
    loads.push_back({load.body, load.kind, load.body->pose().to_world(blow.local), load.force / seconds_});
  }
}

void Jolts::spread(int piece, proto::PieceReadings& readings) const {
  const auto tug = tugs_.find(piece);
  if (tug == tugs_.end()) return;
  readings.set_tension_a(readings.tension_a() + tug->second[0] / seconds_);
  readings.set_tension_b(readings.tension_b() + tug->second[1] / seconds_);
}

}  // namespace ropelab::engine
