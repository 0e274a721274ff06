#pragma once

#include <atomic>

#include "server/lesson/archive/lesson_events.hpp"
#include "server/lesson/common/clock.hpp"
#include "storage/database_thread.hpp"

namespace ropelab {

// Counts the days, and deletes the lessons that nobody has used for too many.
class LessonExpiry {
 public:
  LessonExpiry(DatabaseThread& database_thread, LessonEvents& events)
      : database_thread_(database_thread), events_(events) {}

  void keep_for(int days) { keep_days_ = days; }  // From any thread. 0 is for ever.
  // Call it every second or so, on the database's thread.
  void age_lessons(Database& database, Time now, std::chrono::sys_seconds date);

 private:
  DatabaseThread& database_thread_;
  LessonEvents& events_;
  std::atomic<int> keep_days_ = 0;
  std::optional<Time> last_ageing_;
  std::chrono::sys_seconds date_of_ageing_;
};

}  // namespace ropelab
