#include "storage/sqlite.hpp"

#include <sqlite3.h>

#include <system_error>

namespace ropelab {
namespace {

constexpr int busy_timeout_ms = 2000;

void check(sqlite3* connection, int result) {
  if (result == SQLITE_OK) return;
  std::string cause = sqlite3_errmsg(connection);
  const int system_error = sqlite3_system_errno(connection);
  if ((result == SQLITE_IOERR || result == SQLITE_CANTOPEN) && system_error != 0) {
    cause += " (" + std::generic_category().message(system_error) + ")";
  }
  throw StorageError(cause);
}

// SQLite takes a null pointer for NULL, and an empty view may hold one.
const char* start_of(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }

}  // namespace

Statement::Statement(sqlite3* connection, std::string_view sql)
    : connection_(connection), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  check(connection, sqlite3_prepare_v2(connection, sql.data(), sql.size(), &prepared, nullptr));
  statement_.reset(prepared);
}

void Statement::bind(int place, std::string_view text) {
  check(connection_,
        sqlite3_bind_text(statement_.get(), place, start_of(text), text.size(), SQLITE_TRANSIENT));
}

void Statement::bind(int place, Blob blob) {
  check(connection_, sqlite3_bind_blob(statement_.get(), place, start_of(blob.bytes), blob.bytes.size(),
                                       SQLITE_TRANSIENT));
}

void Statement::bind(int place, double number) {
  check(connection_, sqlite3_bind_double(statement_.get(), place, number));
}

void Statement::bind_integer(int place, std::int64_t number) {
  check(connection_, sqlite3_bind_int64(statement_.get(), place, number));
}

bool Statement::next() {
  const int result = sqlite3_step(statement_.get());
  if (result != SQLITE_ROW && result != SQLITE_DONE) check(connection_, result);
  return result == SQLITE_ROW;
}

std::int64_t Statement::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

double Statement::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::string Statement::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return start ? std::string(start, sqlite3_column_bytes(statement_.get(), column)) : std::string();
}

Sqlite::Sqlite(const std::filesystem::path& file, Access access) : connection_(nullptr, sqlite3_close_v2) {
  const int flags =
      access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  sqlite3* opened = nullptr;
  // A relative name that starts with "file:" would be read as a URI.
  const int result = sqlite3_open_v2(std::filesystem::absolute(file).c_str(), &opened, flags, nullptr);
  connection_.reset(opened);
  check(opened, result);
  sqlite3_busy_timeout(opened, busy_timeout_ms);
}

void Sqlite::script(const std::string& sql) {
  check(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Sqlite::integer(std::string_view sql) {
  Statement statement = query(sql);
  return statement.next() ? statement.integer(0) : 0;
}

bool Sqlite::in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

// Some failures end the transaction by themselves, and this then fails harmlessly.
void Sqlite::roll_back() noexcept { sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

}  // namespace ropelab
