// What a PNG, JPEG or WebP file says of itself. The server never decodes one.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ropelab {

struct ImageHeader {
  bool is_whole() const { return width > 0 && height > 0; }

  // In pixels, and 0 if the file is damaged or cut short.
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

// Nothing for a file of any other kind.
std::optional<ImageHeader> read_image_header(std::string_view file);

}  // namespace ropelab
