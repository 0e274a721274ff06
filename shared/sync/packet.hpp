#pragma once

#include <memory>
#include <string>

#include "proto/messages.pb.h"

namespace ropelab {

inline constexpr std::uint32_t protocol_version = 1;

// A serialised ServerMessage: encoded once, and shared by every connection that sends it.
using Packet = std::shared_ptr<const std::string>;

inline Packet pack(const proto::ServerMessage& message) {
  return std::make_shared<const std::string>(message.SerializeAsString());
}

}  // namespace ropelab
