#include "server/lesson/archive/disk_upkeep.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::milliseconds look_interval{500};
constexpr std::chrono::minutes tidying_interval{1};

}  // namespace

void DiskUpkeep::tick(Time now) {
  const std::lock_guard lock(mutex_);
  if (now < next_look_) return;
  next_look_ = now + look_interval;
  const bool tidying = now >= next_tidying_;
  if (tidying) next_tidying_ = now + tidying_interval;
  database_thread_.submit([this, now, tidying, today = date_()](Database& database) {
    if (tidying) {
      backups_.clear_abandoned(database, now);
      database.reserve().top_up();
      database_thread_.sweep();
    }
    transfers_.end_abandoned(database, now);
    expiry_.age_lessons(database, now, today);
    metrics_.free_bytes = static_cast<std::int64_t>(database.reserve().free_bytes());
    metrics_.reserve_bytes = static_cast<std::int64_t>(database.reserve().bytes());
  });
}

}  // namespace ropelab
