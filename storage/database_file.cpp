#include "storage/database_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "storage/migrations.hpp"
#include "storage/schema.hpp"

namespace ropelab {
namespace {

namespace fs = std::filesystem;

void make_durable(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  check_call(file >= 0);
  const bool synced = fsync(file) == 0;
  close(file);
  check_call(synced);
}

std::uintmax_t log_bytes(const fs::path& file) {
  std::error_code absent;
  const std::uintmax_t bytes = fs::file_size(file.string() + "-wal", absent);
  return absent ? 0 : bytes;
}

// SQLite would take it for a new database, and delete its log.
void check_not_empty(const fs::path& file) {
  if (const auto bytes = fs::file_size(file); bytes <= 1)
    throw Damage(bytes == 0 ? "it is empty (0 bytes)" : "it is cut short");
}

void create(const fs::path& file) {
  // SQLite would play it into the new file.
  if (log_bytes(file) > 0) throw Damage("it is missing, though its log is there");
  const fs::path partial = file.string() + ".new";
  fs::remove(partial);
  // It will hold keys and tokens, so only its owner may read it.
  const int created = open(partial.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  check_call(created >= 0);
  close(created);
  {
    Sqlite sqlite(partial, Sqlite::Access::write);
    sqlite.script("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
    migrate(sqlite);
  }
  publish(partial, file);
}

}  // namespace

void check_call(bool worked) {
  if (!worked) throw_system_error(errno);
}

void publish(const fs::path& partial, const fs::path& file) {
  make_durable(partial);
  check_call(std::rename(partial.c_str(), file.c_str()) == 0);
  make_durable(fs::absolute(file).parent_path());
}

Sqlite open_for_reading(const fs::path& file) {
  check_not_empty(file);
  Sqlite sqlite(file, Sqlite::Access::read);
  try {
    check_format(sqlite);
  } catch (const Damage& damage) {
    throw Damage(std::string(damage.what()) + ", or was cut short");
  }
  // The open query keeps a running server from shrinking the file meanwhile.
  auto whole =
      sqlite.query("SELECT page_count * page_size FROM sqlite_schema, pragma_page_count, pragma_page_size");
  const std::uintmax_t logged = log_bytes(file);
  if (whole.next() && std::cmp_less(logged + fs::file_size(file), whole.integer(0)))
    throw Damage("it is cut short");
  return sqlite;
}

Sqlite open_for_writing(const fs::path& file, std::vector<std::string>& damage) try {
  if (!fs::exists(file)) create(file);
  check_not_empty(file);
  if (mend_schema(file)) damage.emplace_back("the list of tables, which is now mended");
  open_for_reading(file);
  Sqlite sqlite(file, Sqlite::Access::write);
  sqlite.script(R"(PRAGMA secure_delete = ON;
                   PRAGMA journal_mode = WAL;
                   PRAGMA synchronous = FULL;
                   PRAGMA foreign_keys = ON;
                   PRAGMA journal_size_limit = 8388608;)");
  migrate(sqlite);
  return sqlite;
} catch (const Damage& error) {
  throw Damage("cannot use " + file.string() + ": " + error.what() + ". Move " + file.filename().string() +
               "* out of the folder. Then put a backup in its place, or start again with no lessons.");
} catch (const DiskFailure& failure) {
  throw DiskFailure("cannot use " + file.string() + ": " + failure.what() + ". Make room on its disk.");
} catch (const StorageError& error) {
  throw StorageError("cannot use " + file.string() + ": " + error.what() + ".");
}

}  // namespace ropelab
