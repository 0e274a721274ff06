// A scene's goals: what they may ask for, and whose they are.
#pragma once

#include "proto/scene.pb.h"

namespace ropelab {

double turns_of(const proto::Goal& goal);

// Refuses a goal that names no cogwheel of the scene or no way, two goals for one cogwheel, and any number
// or choice that is out of range, in a goal or in the par.
void check_goals(const proto::Scene& scene);

bool is_puzzle(const proto::Scene& scene);  // It has goals, and they are being judged.
bool has_given_goals(const proto::Scene& scene);

// Whether those who try a puzzle that is being made have that tool.
bool is_for_players(proto::Rules::Tool tool);

// Makes such a puzzle one to hand on: its goals count as given, and its rules leave only the players' tools.
void finish_puzzle(proto::Scene& scene);

}  // namespace ropelab
