#pragma once

#include <string>

namespace ropelab {

// One zstd frame with a checksum. Both throw a StorageError.
std::string compress(const std::string& plain);
std::string decompress(const std::string& packed);

}  // namespace ropelab
