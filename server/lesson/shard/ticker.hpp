#pragma once

#include "server/lesson/shard/lesson_strand.hpp"
#include "server/lesson/work/scheduler.hpp"

namespace ropelab {

// Passes the event loop's ticks on to a lesson, but not while it is idle, or still busy with the last.
class Ticker {
 public:
  Ticker(LessonStrand& strand, const Scheduler& scheduler) : strand_(strand), scheduler_(scheduler) {}

  void tick(Time now);
  void rouse();  // Before the lesson is told anything.

 private:
  LessonStrand& strand_;
  const Scheduler& scheduler_;
  std::atomic<bool> tick_waiting_ = false;
  std::atomic<Ticks> idle_until_{};
  bool roused_ = false;  // Since the last tick was posted.
  std::optional<Time> skipped_tick_;
};

}  // namespace ropelab
