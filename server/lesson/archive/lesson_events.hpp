// Changes to what is stored, of which a shard may have a live copy.
#pragma once

#include "server/lesson/common/announcements.hpp"
#include "storage/records.hpp"

namespace ropelab {

struct LessonEvent {
  LessonId lesson = 0;
  std::optional<std::string> title;  // Nothing if it was deleted,
  bool rewritten = false;            // unless it must be loaded again.
};
using LessonEvents = Announcements<LessonEvent>;

// Its name, its students or its list of lessons have changed.
struct ClassEvent {
  ClassId id = 0;
  std::optional<ClassRecord> record;  // Nothing if it was deleted.
};
using ClassEvents = Announcements<ClassEvent>;

}  // namespace ropelab
