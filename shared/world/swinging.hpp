// Carrying a piece that ropes or hinges hold. It goes as near to the hand as they let it, and what they
// join it to gives way, as the other weight of an Atwood machine does. No rope changes its length.
#pragma once

#include "world/resting.hpp"

namespace ropelab::engine {

struct Swing {
  Cargo cargo;  // With one chosen piece.
  Vec grip;
  Vec target;
  bool hangs = false;  // It stood on nothing, and so turns with its rope.
};

// Nothing, if it is not held in that way, and so is carried freely.
std::optional<proto::Snapshot> swing(const Rig& rig, const Swing& wanted);

// The bench with that cargo on its seat, or as it is if a rope does not reach. Nothing, if no rope holds it.
std::optional<proto::Snapshot> seat_on_ropes(const Rig& rig, const Cargo& cargo, const Seat& seat);

}  // namespace ropelab::engine
