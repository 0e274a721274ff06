// What a step has each person's page show as it begins.
#pragma once

#include "proto/plan.pb.h"

namespace ropelab {

// Of the step at that place, against the scene that its benches start from. Throws a Refusal.
void check_display(const proto::Plan& plan, int place);

// Refuses a slider that sets what the scene lacks, or hides.
void check_targets(const proto::Slider& slider, const proto::Scene& scene);

}  // namespace ropelab
