// Readings by name, such as "heavy.vy", "bar.b.vx" and "scene.energy".
#pragma once

#include <optional>
#include <string>

#include "proto/readings.pb.h"
#include "proto/snapshot.pb.h"

namespace ropelab {

// Empty if the bench has no such reading now.
std::optional<double> find_reading(const std::string& name, const proto::Snapshot& snapshot,
                                   const proto::Readings& readings);

// Throws a Refusal that says why there is no such reading, and what there is instead.
// One that is blank for now, as a gate's speed is before anything has passed, is NaN.
double named_reading(const std::string& name, const proto::Snapshot& snapshot,
                     const proto::Readings& readings);

}  // namespace ropelab
