#pragma once

#include <deque>

#include "server/lesson/work/disk_work.hpp"
#include "server/lesson/work/scheduler.hpp"

namespace ropelab {

// The disk work of one lesson or desk. It takes one worker, in order, and pauses when it has had more
// than its share of that worker's time. Make every call from the event loop.
class DiskWorkQueue : public std::enable_shared_from_this<DiskWorkQueue> {
 public:
  // On the loop, with the work's answer or its refusal. Waiting for the disk takes no `seconds`.
  using Done = std::function<void(proto::Answer answer, double seconds)>;

  DiskWorkQueue(DatabaseThread& database_thread, Scheduler& scheduler, const Post& workers = nullptr)
      : database_thread_(database_thread),
        scheduler_(scheduler),
        workers_(workers ? workers : scheduler.workers) {}

  void add(DiskWork work, Done done);

 private:
  void start_next();
  void run(const DiskWork& work);
  void finish(proto::Answer answer, double seconds);

  DatabaseThread& database_thread_;
  Scheduler& scheduler_;
  Post workers_;
  std::deque<std::pair<DiskWork, Done>> queue_;  // The first is under way.
  Allowance share_{limits::lesson_seconds_at_once, limits::disk_seconds_per_second};
};

Phrase why_work_failed(const std::exception& error);

}  // namespace ropelab
