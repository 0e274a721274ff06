// A minute of rough handling, and then of being left alone.
#pragma once

#include "children.hpp"
#include "schema/kinds.hpp"

namespace ropelab {

// Leaves only the ropes and what is fixed, and stops the wheels.
inline void unload(World& world) {
  const proto::Scene scene = world.scene();
  for (const proto::Piece& piece : scene.equipment()) {
    // A cord can nudge a crank, which has no friction and so rightly carries it round for ever.
    const bool is_crank = piece.has_cogwheel() && !piece.points().empty();
    if (schema::is(piece, schema::Trait::LOOSE) || schema::is(piece, schema::Trait::DRIVES) ||
        piece.has_spring() || piece.has_lever() || is_crank) {
      world.remove(piece.id());
    }
  }
  proto::Snapshot snapshot = world.capture();
  for (proto::PieceState& state : *snapshot.mutable_pieces()) {
    for (proto::BodyState& body : *state.mutable_bodies()) body.clear_omega();
  }
  world.change(snapshot);
}

inline bool ropes_still(const proto::Snapshot& snapshot) {
  const auto slow = [](float speed) { return std::abs(speed) < 0.001; };
  return std::ranges::all_of(snapshot.pieces(), [&](const proto::PieceState& state) {
    return std::ranges::all_of(state.rope().slack(), [&](const proto::Slack& slack) {
      return std::ranges::all_of(slack.vx(), slow) && std::ranges::all_of(slack.vy(), slow);
    });
  });
}

// Returns the first fault of each kind.
inline std::map<std::string, std::string> rough_run(unsigned seed, unsigned seconds,
                                                    Children::Kit kit = Children::Kit::ropes) {
  constexpr unsigned seconds_to_settle = 30;
  Children children(seed, kit);
  World& world = children.world;
  Inspector inspector;
  while (world.steps() < seconds * steps_per_second && world.finite()) {
    if (children.act()) inspector.forget();
    world.step();
    inspector.look(world);
  }
  std::map<std::string, std::string> faults = inspector.faults();
  if (!world.finite()) return faults;
  if (const double gained = rope_length(world.capture()) - children.rope; std::abs(gained) > 1e-6)
    faults["length"] = std::to_string(gained) + " m gained";

  children.leave();
  unload(world);
  for (unsigned second = 0; second < seconds_to_settle; ++second) {
    for (int i = 0; i < steps_per_second; ++i) world.step();
    if (ropes_still(world.capture())) return faults;
  }
  faults["unrest"] = "a rope still moves at step " + std::to_string(world.steps());
  return faults;
}

}  // namespace ropelab
