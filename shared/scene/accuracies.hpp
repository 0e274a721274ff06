// How well a scene lets things be measured. The page applies it, in client/web/model/accuracy.ts.
#pragma once

#include "proto/scene.pb.h"

namespace ropelab {

void check_accuracies(const proto::Scene& scene);  // Throws a Refusal.

// A bench keeps those of a removed piece, which may be brought back. A file cannot have them.
void drop_idle_uncertainty(proto::Scene& scene);

}  // namespace ropelab
