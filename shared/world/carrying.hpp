// Moving pieces without running the bench.
#pragma once

#include "world/rig.hpp"

namespace ropelab::engine {

using Pieces = std::vector<int>;

// A turn about a place, and then a shift.
struct Displacement {
  Vec by;
  double turn = 0;
  Vec about;

  Vec of(Vec place) const { return (turn == 0 ? place : about + turned(place - about, heading(turn))) + by; }
};

// What one carry moves.
struct Cargo {
  Pieces chosen;
  Pieces riders;  // They rest on those.

  // All of them, and whatever is hooked to any, in the scene's order.
  Pieces members(const Rig& rig) const;
};

// Moves those pieces' states, and nothing else.
void displace(const Rig& rig, const Pieces& pieces, const Displacement& move, proto::Snapshot& snapshot);
// The same in a rig that will not be stepped. Its ropes are left where they were.
void displace(Rig& rig, const Pieces& pieces, const Displacement& move);

// Whether nothing but ropes and springs holds those pieces: no mount, guide or mesh.
bool are_free(const Rig& rig, const Pieces& pieces);

// Moves a cargo as one, with the ropes and springs that are on nothing else, and out of any mesh with what
// stays. Other ropes follow when the next rig refits them.
proto::Snapshot carry(const Rig& rig, const Cargo& cargo, const Displacement& move);

// Of a rope, spring or chain.
proto::Snapshot carry_end(const Rig& rig, int piece, std::size_t end, Vec by);

}  // namespace ropelab::engine
