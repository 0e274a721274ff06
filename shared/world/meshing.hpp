// Toothed pieces among their neighbours.
#pragma once

#include "world/carrying.hpp"

namespace ropelab::engine {

bool is_meshed(const Rig& rig, int piece);
Pieces meshed_with(const Rig& rig, int piece);
// Whether their teeth are of one size and can meet.
bool suit_each_other(const Rig& rig, int a, int b);
// Whether they are near enough to mesh where they are.
bool pitch_lines_touch(const Toothed& a, const Toothed& b);

// The move that takes a piece to where it meshes with all those at once, if there is such a place.
std::optional<Vec> way_among(const Rig& rig, int piece, const Pieces& partners);
// The move into mesh with one, and with as many as can be of the others that it has been brought against.
Vec way_into_gap(const Rig& rig, int piece, int partner);

// Turns or slides one of two pieces that are about to mesh, and the train behind it, by under a tooth each,
// until the teeth interlock. Where they close a ring, the misfit is shared.
void interlock(const Rig& rig, int a, int b, proto::Snapshot& snapshot);

}  // namespace ropelab::engine
