// A scene's rules: the tools that students have, and the values that they can change.
#pragma once

#include "proto/messages.pb.h"

namespace ropelab {

// Refuses a name that is no value or reading. One that only names nothing in its scene is a slip.
void check_rules(const proto::Rules& rules);
proto::Slips slips_in(const proto::Scene& scene);

bool offers(const proto::Scene& scene, proto::Rules::Tool tool);

// Refuses a student's command that the rules do not allow.
void check_allowed(const proto::Command& command, const proto::Scene& scene);

}  // namespace ropelab
