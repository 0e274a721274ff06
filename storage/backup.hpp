#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ropelab {

// Copies a data folder's database, even one in use, as it stands at one instant. The copy is one file, which
// is checked and durable before it gets its name. Returns where it found damage, if it could copy past that.
// Throws a StorageError.
std::vector<std::string> back_up(const std::filesystem::path& folder, const std::filesystem::path& copy);

}  // namespace ropelab
