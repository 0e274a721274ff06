#include "server/lesson/work/workers.hpp"

#include <spdlog/spdlog.h>

#include <system_error>
#include <utility>

namespace ropelab {
namespace {

constexpr std::chrono::milliseconds long_job{5};
constexpr std::size_t most_spare_threads = 4;

}  // namespace

Workers::Workers(unsigned width, Metrics& metrics) : width_(width), metrics_(metrics) {}

Workers::~Workers() {
  stop({});
  watcher_.join();
  for (Worker& worker : staff_) worker.thread.join();
  if (retired_.joinable()) retired_.join();
}

void Workers::submit(Job job) {
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  see_to_queue();
}

bool Workers::stop(Time::duration longest_wait) {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  set_alarm(std::chrono::steady_clock::now());
  for (Worker& worker : staff_) worker.wake.notify_one();
  return finished_.wait_for(lock, longest_wait, [this] { return starts_.empty(); });
}

void Workers::watch() {
  for (std::unique_lock lock(mutex_); !stopped_; see_to_queue()) {
    lock.unlock();
    alarm_.wait();
    lock.lock();
    alarm_set_ = false;
  }
}

void Workers::work(Staff::iterator self) {
  std::unique_lock lock(mutex_);
  while (!stopped_) {
    if (called_ == &*self) called_ = nullptr;
    if (!jobs_.empty() && next_turn() <= std::chrono::steady_clock::now()) {
      run_next(lock);
      continue;
    }
    see_to_queue();
    if (idle_.size() >= width_ + most_spare_threads) break;
    idle_.push_back(&*self);
    self->wake.wait(lock, [&] { return called_ == &*self || stopped_; });
  }
  if (stopped_) return;
  std::thread earlier = std::exchange(retired_, std::move(self->thread));
  staff_.erase(self);
  --metrics_.workers;
  lock.unlock();
  if (earlier.joinable()) earlier.join();
}

void Workers::run_next(std::unique_lock<std::mutex>& lock) {
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  const auto start = starts_.insert(starts_.end(), std::chrono::steady_clock::now());
  see_to_queue();
  lock.unlock();

  std::exchange(job, nullptr)();
  metrics_.work_microseconds += microseconds(std::chrono::steady_clock::now() - *start);

  lock.lock();
  starts_.erase(start);
  if (stopped_) finished_.notify_all();
}

// While a job waits, either a worker is on its way or the alarm is set.
void Workers::see_to_queue() {
  if (stopped_ || called_) return;
  if (jobs_.empty()) {
    if (alarm_set_) set_alarm(std::nullopt);
  } else if (next_turn() > std::chrono::steady_clock::now()) {
    if (!alarm_set_) set_alarm(next_turn());
  } else if (idle_.empty()) {
    hire();
  } else {
    called_ = idle_.back();
    idle_.pop_back();
    called_->wake.notify_one();
  }
}

void Workers::hire() try {
  Staff hired(1);
  hired.front().thread = std::thread([this, self = hired.begin()] { work(self); });
  called_ = &hired.front();
  staff_.splice(staff_.end(), hired);
  ++metrics_.workers;
} catch (const std::system_error& error) {
  spdlog::error("Cannot start another worker, so lessons may wait for each other: {}", error.what());
}

void Workers::set_alarm(std::optional<Time> due) {
  alarm_set_ = due.has_value();
  alarm_.set(due);
}

Time Workers::next_turn() const {
  return starts_.size() < width_ ? Time() : *std::prev(starts_.end(), std::ptrdiff_t(width_)) + long_job;
}

}  // namespace ropelab
