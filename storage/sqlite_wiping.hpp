// `secure_delete` overwrites a row where it last stood. When SQLite rearranges a page, though, it leaves the
// old bytes in the page's unused middle, and only VACUUM, which rewrites the whole file, would remove those.
#pragma once

#include "storage/sqlite.hpp"
#include "storage/sqlite_connection.hpp"

namespace ropelab {

void empty_log(const SqliteConnection& connection);
void wipe_unused_room(Sqlite& sqlite, const SqliteConnection& connection, const std::string& table);

}  // namespace ropelab
