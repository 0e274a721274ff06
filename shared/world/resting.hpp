// What stands on what, found from the outlines alone. Without gravity in the plane, nothing does.
#pragma once

#include "world/lump.hpp"

namespace ropelab::engine {

inline constexpr double seating_reach = 0.04;

// Where some pieces touch what bears them, which is whatever meets them most nearly from below.
std::vector<Lump::Meeting> footings(const Rig& rig, const Pieces& pieces);

// A piece of each free assembly that stands on those alone, or on such riders.
Pieces riders_on(const Rig& rig, const Pieces& pieces);

// What goes along when a piece is brought to another, which stays even if it stood on that.
Cargo cargo_towards(const Rig& rig, int piece, int other);

struct Seat {
  Displacement move;
  Vec normal;
};

// How free pieces come to touch the face that they are in, or just above. Nothing if there is none.
std::optional<Seat> find_seat(const Rig& rig, const Pieces& pieces, bool may_turn);

// Amends the bench `after` a change, so that what stood on something `before` it still does, unless it was
// itself moved. One piece may have been given a new size or angle. Returns the ids of the pieces that it
// moves, and leaves their ropes alone.
std::vector<std::string> reseat(const proto::Snapshot& before, proto::Snapshot& after,
                                const std::string& reshaped);

}  // namespace ropelab::engine
