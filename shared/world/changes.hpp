// Changes to a bench's structure. Each returns the snapshot from which to build the next rig.
#pragma once

#include "world/rig.hpp"

namespace ropelab::engine {

// A length of a cut cord.
struct Offcut {
  std::string from;
  std::string id;
  double start = 0;  // On the cord that it came from.
  double length = 0;
};

struct Cutting {
  proto::Snapshot snapshot;
  std::vector<Offcut> offcuts;
  int cuts = 0;
};

Cutting cut(const Rig& rig, const std::vector<Vec>& stroke);
Cutting part_overloaded(const Rig& rig);  // Where the last step broke them.
proto::Snapshot unhook(const Rig& rig, const proto::Connection& connection);
proto::Snapshot remove(const Rig& rig, int piece);

// Not yet a change: the piece that would lie along a stroke.
proto::Piece trace(const Rig& rig, const std::vector<Vec>& stroke, bool loop);

}  // namespace ropelab::engine
