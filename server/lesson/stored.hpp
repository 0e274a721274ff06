#pragma once

#include <string>

#include "base/refusal.hpp"

namespace ropelab {

template <typename Message>
Message stored(const std::string& bytes) {
  Message message;
  if (!message.ParseFromString(bytes)) throw Refusal("what was stored is damaged");
  return message;
}

}  // namespace ropelab
