// Looks for damage beyond the lesson that is being read. Each finding names, for a person, what the damage is
// in.
#pragma once

#include "storage/sqlite.hpp"

namespace ropelab {

// Checks the small tables that lead to lessons, keys and plans, and mends what it can. A server does this as
// it starts.
std::vector<std::string> inspect_and_mend_lists(Sqlite& sqlite);

// Reads every page and row, and changes nothing.
std::vector<std::string> inspect_everything(Sqlite& sqlite);

}  // namespace ropelab
