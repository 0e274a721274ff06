// A scene's rules: the tools that students have, and the values that they can change.
#pragma once

#include "proto/messages.pb.h"

namespace ropelab {

// Refuses a name that is no value or reading. It may name a piece that is gone, since undo can bring that
// back.
void check_rules(const proto::Rules& rules);

bool offers(const proto::Scene& scene, proto::Rules::Tool tool);

// Refuses a command that would carry a hidden value to where students could read it. It binds teachers too.
void check_secrecy(const proto::Command& command, const proto::Scene& scene, const proto::DataTable& table);

// Refuses a student's command that the rules do not allow.
void check_allowed(const proto::Command& command, const proto::Scene& scene);

}  // namespace ropelab
