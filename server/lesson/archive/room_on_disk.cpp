#include "server/lesson/archive/room_on_disk.hpp"

#include <spdlog/spdlog.h>

namespace ropelab {

void check_quota(Database& database, TeacherId teacher, const std::string& end) {
  if (database.has_room(teacher)) return;
  throw Refusal(
      fmt::format("The teacher's lessons have no more room in their quota of {:g} MB. Export and delete old "
                  "ones at the desk{}",
                  database.quota() / 1e6, end));
}

Errand::Work deleting(std::function<void(Database&)> work) {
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
