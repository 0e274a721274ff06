// For making do with what is left of a damaged row.
#pragma once

#include <algorithm>
#include <string>

namespace ropelab {

// Damaged text may not even be UTF-8.
inline std::string legible(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

inline bool can_be_typed(const std::string& code) {
  return !code.empty() &&
         std::ranges::all_of(code, [](char c) { return (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'); });
}

}  // namespace ropelab
