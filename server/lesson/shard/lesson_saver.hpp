#pragma once

#include <set>

#include "server/lesson/shard/loaded_lessons.hpp"

namespace ropelab {

// Writes the changes of all a shard's lessons in one transaction. One write is under way at a time, since a
// later one leaves out what an earlier one carried; all that comes meanwhile shares the next.
class LessonSaver {
 public:
  LessonSaver(SharedServices& services, Scheduler& scheduler, const LoadedLessons& lessons)
      : services_(services), scheduler_(scheduler), lessons_(lessons) {}

  void ask_all();                   // For their motion and recordings too.
  void write_once_all_are_ready();  // Or at once, if an answer waits.
  void write();                     // Without those that are late.
  void forget(LessonId id) { note_failure(id, std::nullopt); }

  bool done() const;
  bool all_saved() const;

 private:
  void note_failure(LessonId id, const std::optional<Phrase>& failure);

  SharedServices& services_;
  Scheduler& scheduler_;
  const LoadedLessons& lessons_;
  bool writing_ = false;
  std::set<LessonId> failing_;  // Their last save did.
};

}  // namespace ropelab
