// The points that pins and sticky joints add to pieces.
#pragma once

#include "proto/scene.pb.h"

namespace ropelab::engine {

// What a pin makes is numbered from these, and goes again with the pin.
inline constexpr std::string_view point_stem = "pinned";
inline constexpr std::string_view board_stem = "boardpin";

const proto::NamedPoint* find_point(const proto::Piece& piece, const std::string& name);
// Returns its name.
std::string add_point(proto::Piece& piece, const proto::Vec& at, bool clamp);

}  // namespace ropelab::engine
