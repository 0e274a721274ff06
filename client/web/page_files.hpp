#pragma once

#include "base/embedded_file.hpp"

namespace ropelab {

// The bundled page: index.html and the files that it loads.
std::span<const EmbeddedFile> page_files();

}  // namespace ropelab
