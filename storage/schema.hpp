// The file's own list of its tables. It has no checksum, but the migrations say what it must hold.
#pragma once

#include "storage/sqlite.hpp"

namespace ropelab {

// Only reads. Throws if the file is another program's or a newer ropelab's, or the list is damaged.
void check_format(Sqlite& sqlite);

// True if one byte of the list was wrong, and has been put right. Any other file is left as it is.
bool mend_schema(const std::filesystem::path& file);

}  // namespace ropelab
