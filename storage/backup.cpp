#include "storage/backup.hpp"

#include <unistd.h>

#include "storage/database.hpp"
#include "storage/database_file.hpp"
#include "storage/inspection.hpp"

namespace ropelab {

namespace fs = std::filesystem;

std::vector<std::string> back_up(const fs::path& folder, const fs::path& copy) try {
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
    open_for_reading(original).run("VACUUM INTO ?", partial);
    Sqlite written(partial, Sqlite::Access::read);
    std::vector<std::string> damage = inspect_everything(written);
    publish(partial, copy);
    return damage;
  } catch (const StorageError&) {
    fs::remove(partial);
    throw;
  }
} catch (const Damage& damage) {
  throw Damage("cannot back up " + Database::file_in(folder).string() + ": " + damage.what() + ".");
} catch (const StorageError& error) {
  throw StorageError("cannot back up to " + copy.string() + ": " + error.what() + ".");
}

}  // namespace ropelab
