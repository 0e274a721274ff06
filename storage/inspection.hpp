// Looks for damage beyond the lesson that is being read. Each finding says, in words, where it is.
#pragma once

#include "storage/sqlite.hpp"

namespace ropelab {

// Checks the small tables that lead to lessons, keys and plans, and mends what it can.
std::vector<Phrase> inspect_and_mend_lists(Sqlite& sqlite);

// Reads every page and row, and changes nothing.
std::vector<std::string> inspect_everything(Sqlite& sqlite);

}  // namespace ropelab
