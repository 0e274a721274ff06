#pragma once

#include <filesystem>

namespace ropelab {

// Copies a data folder's database, even one in use, as it stands at one instant. The copy is one
// file, which is checked and durable before it gets its name. Throws a StorageError.
void back_up(const std::filesystem::path& folder, const std::filesystem::path& copy);

}  // namespace ropelab
