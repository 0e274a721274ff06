#pragma once

#include <span>

#include "storage/sqlite.hpp"

namespace ropelab {

using Steps = std::span<const char* const>;  // SQL scripts. The n-th makes format n.

Steps format_steps();
int newest_format();

// Only reads. Throws a StorageError if the file is another program's, or a newer ropelab's.
void check_format(Sqlite& sqlite);

// Takes the steps that the file has not yet had, each in a transaction of its own.
void migrate(Sqlite& sqlite, Steps to_take = format_steps());

}  // namespace ropelab
