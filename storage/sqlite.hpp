// SQLite's C interface with owners and exceptions. Values are always bound, never pasted into SQL.
//
// The last column of every table is the checksum of the others. SQL computes it with checksum(a, b, ...).
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "storage/errors.hpp"

struct sqlite3_stmt;

namespace ropelab {

struct Blob {
  std::string_view bytes;
};

struct SqliteConnection;

class Statement {
 public:
  Statement(std::shared_ptr<SqliteConnection> connection, std::string sql);
  Statement(Statement&&) = default;
  ~Statement();

  // Each fills the next place, or places.
  void bind(std::string_view text);
  void bind(Blob blob);
  void bind(double number);
  void bind(std::integral auto number) { bind_integer(static_cast<std::int64_t>(number)); }
  void bind(const std::vector<std::int64_t>& numbers);

  bool next();  // Moves to the next row, if there is one.
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string bytes(int column) const;

  // These are for a `SELECT *`.
  bool sound() const;
  bool has_checksum() const;    // A chunk of format 1 has none, and counts as sound.
  std::string remains() const;  // All its values, for whoever would try to save something of them.

 private:
  void bind_integer(std::int64_t number);

  std::shared_ptr<SqliteConnection> connection_;
  std::string sql_;
  sqlite3_stmt* statement_ = nullptr;
  int place_ = 0;
};

class Sqlite {
 public:
  enum class Access { read, write, memory };
  Sqlite(const std::filesystem::path& file, Access access);
  Sqlite(Sqlite&&) = default;

  void script(const std::string& sql);

  template <typename... Values>
  Statement query(std::string sql, const Values&... values) {
    Statement statement(connection_, std::move(sql));
    (statement.bind(values), ...);
    return statement;
  }

  template <typename... Values>
  void run(std::string sql, const Values&... values) {
    for (Statement statement = query(std::move(sql), values...); statement.next();) {
    }
  }

  // The answer to a query of one row and one column.
  template <typename... Values>
  std::int64_t integer(std::string sql, const Values&... values) {
    Statement statement = query(std::move(sql), values...);
    return statement.next() ? statement.integer(0) : 0;
  }

  // Does all of `work` or none of it. Within another transaction, it is part of that.
  void transaction(const std::invocable auto& work) {
    if (in_transaction()) return work();
    run("BEGIN IMMEDIATE");
    try {
      work();
      run("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

  bool is_intact(const std::string& table);  // Its pages and indexes are, whatever its rows hold.

  // A deleted row lives on in the log, and wherever SQLite moved it from while it lived.
  void wipe_later(const std::string& table) { unwiped_.insert(table); }
  bool wipe_next();  // Overwrites those copies for one table. False if none was waiting.

 private:
  bool in_transaction() const;
  void roll_back() noexcept;

  std::shared_ptr<SqliteConnection> connection_;
  std::set<std::string> unwiped_;
};

}  // namespace ropelab
