#include "storage/backup.hpp"

#include <unistd.h>

#include "say/database.hpp"
#include "storage/database.hpp"
#include "storage/database_file.hpp"
#include "storage/inspection.hpp"

namespace ropelab {

namespace fs = std::filesystem;

std::vector<std::string> back_up(const fs::path& folder, const fs::path& copy) try {
  const fs::path original = Database::file_in(folder);
  if (!fs::exists(original)) throw StorageError(say::no_database_to_back_up(original.string()));
  if (fs::exists(copy)) throw StorageError(say::backup_exists());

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
  throw Damage(say::cannot_back_up(Database::file_in(folder).string(), damage.phrase()));
} catch (const StorageError& error) {
  throw StorageError(say::cannot_back_up_to(copy.string(), error.phrase()));
}

}  // namespace ropelab
