#pragma once

#include <string>
#include <string_view>

namespace ropelab {

// These know only the letters A to Z.
constexpr char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string ascii_lower(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter = ascii_lower(letter);
  return lowered;
}

}  // namespace ropelab
