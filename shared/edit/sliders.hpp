// What a step's slider does to a bench.
#pragma once

#include "proto/edits.pb.h"
#include "proto/plan.pb.h"
#include "proto/snapshot.pb.h"

namespace ropelab {

// The one edit that gives a set-up the slider's value. It has been tried on that set-up; if it fails there,
// or the value is beyond the slider's ends, this throws a Refusal.
proto::Edit slider_edit(const proto::Slider& slider, double value, const proto::Snapshot& setup);

// Refuses a slider that cannot be put at both its ends in this scene.
void check_slider_ends(const proto::Slider& slider, const proto::Scene& scene);

}  // namespace ropelab
