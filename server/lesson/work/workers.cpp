#include "server/lesson/work/workers.hpp"

#include <spdlog/spdlog.h>

#include <system_error>
#include <utility>

namespace ropelab {
namespace {

constexpr std::chrono::milliseconds long_job{5};
constexpr std::size_t most_spare_threads = 4;

}  // namespace

Workers::Workers(unsigned width, Metrics& metrics) : width_(width), metrics_(metrics) {
  const std::lock_guard lock(mutex_);
  hire();
}

Workers::~Workers() {
  stop({});
  for (std::thread& thread : threads_) thread.join();
  if (retired_.joinable()) retired_.join();
}

void Workers::submit(Job job) {
  std::unique_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  if (jobs_.size() > 1) return;  // Whoever takes the first sees to the rest.
  lock.unlock();
  wanted_.notify_one();
}

bool Workers::stop(Time::duration longest_wait) {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  wanted_.notify_all();
  return finished_.wait_for(lock, longest_wait, [this] { return starts_.empty(); });
}

void Workers::hire() {
  Threads hired(1);
  hired.front() = std::thread([this, self = hired.begin()] { work(self); });
  threads_.splice(threads_.end(), hired);
  ++metrics_.workers;
}

Time Workers::next_turn() const {
  return starts_.size() < width_ ? Time() : *std::prev(starts_.end(), std::ptrdiff_t(width_)) + long_job;
}

void Workers::work(Threads::iterator self) {
  std::unique_lock lock(mutex_);
  while (!stopped_) {
    if (jobs_.empty() && threads_.size() - starts_.size() > width_ + most_spare_threads) {
      std::thread earlier = std::exchange(retired_, std::move(*self));
      threads_.erase(self);
      --metrics_.workers;
      lock.unlock();
      if (earlier.joinable()) earlier.join();
      return;
    }
    if (!jobs_.empty() && next_turn() <= std::chrono::steady_clock::now()) {
      run_next(lock);
    } else if (jobs_.empty() || std::exchange(watched_, true)) {
      wanted_.wait(lock);
    } else {
      wanted_.wait_until(lock, next_turn());
      watched_ = false;
    }
  }
}

void Workers::run_next(std::unique_lock<std::mutex>& lock) {
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  const auto start = starts_.insert(starts_.end(), std::chrono::steady_clock::now());
  try {
    if (starts_.size() == threads_.size()) hire();
  } catch (const std::system_error& error) {
    spdlog::error("Cannot start another worker, so lessons may wait for each other: {}", error.what());
  }
  const bool needs_help = !jobs_.empty() && (!watched_ || next_turn() <= *start);
  lock.unlock();
  if (needs_help) wanted_.notify_one();

  std::exchange(job, nullptr)();
  metrics_.work_microseconds += microseconds(std::chrono::steady_clock::now() - *start);

  lock.lock();
  starts_.erase(start);
  if (stopped_) finished_.notify_all();
}

}  // namespace ropelab
