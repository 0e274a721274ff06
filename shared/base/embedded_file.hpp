#pragma once

#include <span>
#include <string_view>

namespace ropelab {

// A file compiled into the program by cmake/embed.cmake. Lists of them are sorted by name.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

}  // namespace ropelab
