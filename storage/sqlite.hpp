// SQLite's C interface with owners and exceptions. Values are always bound, never pasted into SQL.
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace ropelab {

// The disk or the database failed. The text says how, in words for a person.
class StorageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Blob {
  std::string_view bytes;
};

class Statement {
 public:
  Statement(sqlite3* connection, std::string_view sql);

  void bind(int place, std::string_view text);
  void bind(int place, Blob blob);
  void bind(int place, double number);
  void bind(int place, std::integral auto number) { bind_integer(place, static_cast<std::int64_t>(number)); }

  bool next();  // Moves to the next row, if there is one.
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string bytes(int column) const;

 private:
  void bind_integer(int place, std::int64_t number);

  sqlite3* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Sqlite {
 public:
  enum class Access { read, write };
  Sqlite(const std::filesystem::path& file, Access access);

  void script(const std::string& sql);

  template <typename... Values>
  Statement query(std::string_view sql, const Values&... values) {
    Statement statement(connection_.get(), sql);
    [[maybe_unused]] int place = 0;
    (statement.bind(++place, values), ...);
    return statement;
  }

  template <typename... Values>
  void run(std::string_view sql, const Values&... values) {
    for (Statement statement = query(sql, values...); statement.next();) {
    }
  }

  std::int64_t integer(std::string_view sql);  // The answer to a query of one row and one column.

  // Does all of `work` or none of it. Within another transaction, it is part of that.
  void transaction(const std::invocable auto& work) {
    if (in_transaction()) return work();
    script("BEGIN IMMEDIATE");
    try {
      work();
      script("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

 private:
  bool in_transaction() const;
  void roll_back() noexcept;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace ropelab
