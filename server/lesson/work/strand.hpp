#pragma once

#include <mutex>
#include <vector>

#include "server/lesson/work/job.hpp"

namespace ropelab {

// Runs jobs one at a time and in order, so what only they touch needs no lock. Any thread may post.
// Jobs must not throw.
class Strand {
 public:
  // The strand must outlive whatever it gives to `executor`.
  explicit Strand(Post executor) : executor_(std::move(executor)) {}

  void post(Job job);
  void defer(Job job);  // It wakes no thread, but runs before whatever is posted next.

 private:
  void run();

  Post executor_;
  std::mutex mutex_;
  std::vector<Job> waiting_;
  std::vector<Job> running_;
  bool posted_ = false;  // Something is waiting that was not deferred.
  bool active_ = false;  // A thread runs it, or is about to.
};

}  // namespace ropelab
