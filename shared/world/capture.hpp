// Writing a rig down.
#pragma once

#include "world/glimpse.hpp"
#include "world/jolts.hpp"

namespace ropelab::engine {

proto::Snapshot capture(const Rig& rig);
// The same with the motion of taut cord too, for a change that may leave it slack.
proto::Snapshot capture_in_motion(const Rig& rig);
// Writes over a capture of the same rig.
void recapture(const Rig& rig, proto::Snapshot& earlier);
// Whether a rig could be built again from its capture.
bool can_be_saved(const Rig& rig);
// A scene that starts where the rig is now.
proto::Scene describe(const Rig& rig);

void read(const Rig& rig, const Jolts& jolts, proto::Readings& readings);
void glimpse(const Rig& rig, Glimpse& earlier);
// Wheels that their meshes, shafts and knots would have to turn at two speeds at once.
std::vector<proto::Jam> find_jams(const Rig& rig);

}  // namespace ropelab::engine
