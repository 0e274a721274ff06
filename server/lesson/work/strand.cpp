#include "server/lesson/work/strand.hpp"

#include <utility>

namespace ropelab {

void Strand::post(Job job) {
  std::unique_lock lock(mutex_);
  waiting_.push_back(std::move(job));
  posted_ = true;
  if (std::exchange(active_, true)) return;
  lock.unlock();
  executor_([this] { run(); });
}

void Strand::defer(Job job) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(job));
}

void Strand::run() {
  std::unique_lock lock(mutex_);
  while (std::exchange(posted_, false)) {
    running_.swap(waiting_);
    lock.unlock();
    for (Job& job : running_) std::exchange(job, nullptr)();
    running_.clear();
    lock.lock();
  }
  active_ = false;
}

}  // namespace ropelab
