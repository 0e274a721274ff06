// What the files that call SQLite itself share.
#pragma once

#include <sqlite3.h>

#include <string>
#include <unordered_map>

namespace ropelab {

struct SqliteConnection {
  SqliteConnection() = default;
  SqliteConnection(const SqliteConnection&) = delete;
  ~SqliteConnection();

  void check(int result) const;  // Throws a StorageError of the kind that fits.

  sqlite3* handle = nullptr;
  // Compiling a statement takes longer than running it for a small save.
  std::unordered_multimap<std::string, sqlite3_stmt*> idle_statements;
};

inline constexpr int busy_timeout_ms = 2000;

}  // namespace ropelab
