#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>

#include "base/limits.hpp"
#include "server/lesson/common/clock.hpp"
#include "server/lesson/work/job.hpp"

namespace ropelab {

// Stands between all private copies and the workers, so that visitors cannot slow a class. It lets one job
// through at a time, for a part of each second. Copies that need little go first. Any thread may use it.
class VisitorsQueue {
 public:
  static constexpr double seconds_per_second = 0.5;
  static constexpr double seconds_at_once = 0.25;

  // One copy's place in the queue.
  struct Account {
    Account(Clock time, Post on_workers) : clock(std::move(time)), workers(std::move(on_workers)) {}

    const Clock clock;
    const Post workers;
    std::atomic<bool> running = false;
    Allowance own{limits::bench_seconds_at_once, limits::bench_seconds_per_second};  // The queue's alone.
  };

  void post(std::shared_ptr<Account> account, Job job);
  void resume(Time now);  // Call this at every tick, since the queue has no timer.

 private:
  struct Waiting {
    std::shared_ptr<Account> account;
    Job job;
  };

  void run(Waiting& next);

  std::mutex mutex_;
  std::deque<Waiting> waiting_;
  Allowance share_{seconds_at_once, seconds_per_second};
  bool busy_ = false;
};

}  // namespace ropelab
