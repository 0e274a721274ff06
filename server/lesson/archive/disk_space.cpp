#include "server/lesson/archive/disk_space.hpp"

#include <spdlog/spdlog.h>

namespace ropelab {

void check_quota(Database& database, TeacherId teacher, Phrase (*why)(Filling)) {
  if (database.has_room(teacher)) return;
  Filling megabytes(database.quota() / 1e6);
  megabytes.shown = fmt::format("{:g}", database.quota() / 1e6);
  throw Refusal(why(megabytes));
}

DiskWork deleting(std::function<void(Database&)> work) {
  return [work = std::move(work)](Disk& disk) {
    disk.run([&](Database& database) { database.reserve().lend_to([&] { work(database); }); });
    try {
      while (disk.ask([](Database& database) { return database.sweep(); })) {
      }
    } catch (const StorageError& error) {
      spdlog::warn("What was deleted is not yet erased, which is tried again each minute: {}", error.what());
    }
    return proto::Answer();
  };
}

}  // namespace ropelab
