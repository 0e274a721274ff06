// Where a snapshot has its ports, without running it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/snapshot.pb.h"

namespace ropelab::engine {

struct PortMotion {
  proto::Vec at;
  std::optional<proto::Vec> velocity;  // A snapshot holds none for a knot of taut ropes.
};

// Both also take a snapshot whose values are hidden. Teeth, a shaft and a rim are at their wheel's centre.
std::optional<PortMotion> motion_of_port(const proto::Snapshot& snapshot, const std::string& piece,
                                         const std::string& port);
std::vector<std::string> port_names(const proto::Piece& piece);

}  // namespace ropelab::engine
