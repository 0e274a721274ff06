#pragma once

#include <string>
#include <string_view>

namespace ropelab {

// A JSON file as editors save it (UTF-8 or UTF-16, with or without a byte-order mark), as plain UTF-8.
std::string decode_text(std::string_view bytes);

}  // namespace ropelab
