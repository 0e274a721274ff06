#include "storage/database_thread.hpp"

#include <future>

namespace ropelab {

DatabaseThread::DatabaseThread(Database database)
    : database_(std::move(database)), thread_([this] { work(); }) {
  sweep();
}

DatabaseThread::~DatabaseThread() {
  submit(nullptr);
  thread_.join();
}

void DatabaseThread::submit(Job job, Priority priority) {
  const std::lock_guard lock(mutex_);
  (priority == Priority::urgent ? urgent_jobs_ : jobs_).push_back(std::move(job));
  wake_.notify_one();
}

void DatabaseThread::flush() {
  const auto reached = std::make_shared<std::promise<void>>();
  const auto finished = reached->get_future();
  submit([reached](Database&) { reached->set_value(); });
  finished.wait();
}

// A little at a time, from the back of the queue, so that no save waits long.
void DatabaseThread::sweep() {
  submit([this](Database& database) {
    try {
      if (database.sweep()) sweep();
    } catch (const StorageError&) {
      // What is left stays out of sight until the next sweep.
    }
  });
}

void DatabaseThread::work() {
  while (true) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return !jobs_.empty() || !urgent_jobs_.empty(); });
    std::deque<Job>& queue = urgent_jobs_.empty() ? jobs_ : urgent_jobs_;
    const Job job = std::move(queue.front());
    queue.pop_front();
    lock.unlock();
    if (!job) return;
    job(database_);
  }
}

}  // namespace ropelab
