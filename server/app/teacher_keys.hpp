// `ropelab-server teacher`. A running server notices within a second. Bad input throws a Refusal.
#pragma once

#include <filesystem>
#include <string>

namespace ropelab {

// Prints the new key. A teacher who is there already keeps their lessons, and their old key stops working.
void add_teacher(const std::filesystem::path& data, const std::string& name, char node);
void revoke_teacher(const std::filesystem::path& data, const std::string& name);
void list_teachers(const std::filesystem::path& data);

}  // namespace ropelab
