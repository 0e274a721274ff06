#include "server/lesson/peer.hpp"

#include <spdlog/spdlog.h>

#include "base/refusal.hpp"

namespace ropelab {

void dismiss_for(Peer& peer, const std::exception& cause) {
  if (dynamic_cast<const Refusal*>(&cause)) return peer.dismiss(proto::Goodbye::REFUSED, cause.what());
  spdlog::error("A connection was dropped: {}", cause.what());
  peer.dismiss(proto::Goodbye::RESTARTING, std::string("The server failed: ") + cause.what() + ".");
}

}  // namespace ropelab
