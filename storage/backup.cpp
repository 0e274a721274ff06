#include "storage/backup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "storage/database.hpp"
#include "storage/migrations.hpp"

namespace ropelab {
namespace {

namespace fs = std::filesystem;

void check_call(bool worked) {
  if (!worked) throw StorageError(std::generic_category().message(errno));
}

void make_durable(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  check_call(file >= 0);
  const bool synced = fsync(file) == 0;
  close(file);
  check_call(synced);
}

void write_copy(const fs::path& original, const fs::path& copy) {
  Sqlite source(original, Sqlite::Access::read);
  check_format(source);
  source.run("VACUUM INTO ?", copy.string());
  if (!Sqlite(copy, Sqlite::Access::read)
           .integer("SELECT integrity_check = 'ok' FROM pragma_integrity_check")) {
    throw StorageError("the copy fails its integrity check");
  }
  make_durable(copy);
}

}  // namespace

void back_up(const fs::path& folder, const fs::path& copy) try {
  const fs::path original = Database::file_in(folder);
  if (!fs::exists(original))
    throw StorageError("there is no " + original.string() + "; name its folder with --data");
  if (fs::exists(copy)) throw StorageError("it exists already");

  // mkstemp makes the file private, as befits keys and tokens.
  std::string partial = fs::absolute(copy).string() + ".partial-XXXXXX";
  const int file = mkstemp(partial.data());
  check_call(file >= 0);
  close(file);
  try {
    write_copy(original, partial);
    check_call(std::rename(partial.c_str(), copy.c_str()) == 0);
  } catch (const StorageError&) {
    fs::remove(partial);
    throw;
  }
  make_durable(fs::absolute(copy).parent_path());
} catch (const StorageError& error) {
  throw StorageError("cannot back up to " + copy.string() + ": " + error.what() + ".");
}

}  // namespace ropelab
