#pragma once

#include <span>

#include "storage/sqlite.hpp"

namespace ropelab {

inline constexpr std::int64_t application_id = 0x726f7065;  // "rope"

using Steps = std::span<const char* const>;  // SQL scripts. The n-th makes format n.

Steps format_steps();
int newest_format();

// Takes the steps that the file has not yet had, each in a transaction of its own.
void migrate(Sqlite& sqlite, Steps to_take = format_steps());

}  // namespace ropelab
