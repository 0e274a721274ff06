#pragma once

#include <atomic>
#include <map>

#include "server/lesson/common/clock.hpp"
#include "server/lesson/work/job.hpp"

namespace ropelab {

// When and where the work of one event loop's lessons runs. A test can have it all on one thread.
class Scheduler {
 public:
  Scheduler(Clock time, Post on_loop, Post on_workers)
      : clock(std::move(time)), loop(std::move(on_loop)), workers(std::move(on_workers)) {}

  // These two are for the loop alone.
  void set_alarm(Time due, Job job) { alarms_.emplace(due, std::move(job)); }
  void ring_alarms(Time now) {
    while (!alarms_.empty() && alarms_.begin()->first <= now) alarms_.extract(alarms_.begin()).mapped()();
  }

  const Clock clock;
  const Post loop;
  const Post workers;
  std::atomic<bool> closing = false;  // Nothing more is to be started but the last save.

 private:
  std::multimap<Time, Job> alarms_;
};

}  // namespace ropelab
