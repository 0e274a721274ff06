#pragma once

#include <algorithm>
#include <string_view>

namespace ropelab {

// Of a text in UTF-8.
inline std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; });
}

}  // namespace ropelab
