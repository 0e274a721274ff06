// What a client sends, from its bytes.
#pragma once

#include <string_view>

#include "server/lesson/common/peer.hpp"

namespace ropelab {

// Each of these two may throw a Refusal.
proto::ClientMessage parse_message(std::string_view bytes);
// After the Hello. Answers a Ping or a Translate.
proto::ClientMessage take_message(Peer& sender, std::string_view bytes);

bool starts_with_pointer(std::string_view bytes);

}  // namespace ropelab
