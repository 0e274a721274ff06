#pragma once

#include "server/lesson/archive/backups.hpp"
#include "server/lesson/archive/lesson_expiry.hpp"
#include "server/lesson/archive/transfers.hpp"
#include "server/lesson/common/metrics.hpp"

namespace ropelab {

// Has the database's thread look after the disk: its reserve, what is to be erased, and how full it is.
class DiskUpkeep {
 public:
  DiskUpkeep(DatabaseThread& database_thread, Transfers& transfers, Backups& backups, LessonExpiry& expiry,
             Metrics& metrics, const DateSource& date)
      : database_thread_(database_thread),
        transfers_(transfers),
        backups_(backups),
        expiry_(expiry),
        metrics_(metrics),
        date_(date) {}

  void tick(Time now);  // About once a second, from any number of threads.

 private:
  DatabaseThread& database_thread_;
  Transfers& transfers_;
  Backups& backups_;
  LessonExpiry& expiry_;
  Metrics& metrics_;
  const DateSource& date_;
  std::mutex mutex_;
  Time next_look_;
  Time next_tidying_;
};

}  // namespace ropelab
