#pragma once

#include <string>

#include "base/refusal.hpp"
#include "say/damage.hpp"

namespace ropelab {

template <typename Message>
Message stored(const std::string& bytes) {
  Message message;
  if (!message.ParseFromString(bytes)) throw Refusal(say::stored_message_damaged());
  return message;
}

}  // namespace ropelab
