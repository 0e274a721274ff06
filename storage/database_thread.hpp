#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "storage/database.hpp"

namespace ropelab {

// Gives the database a thread of its own, so that no event loop waits for the disk.
// Any thread may submit. Jobs of one priority run in order, and must not throw.
class DatabaseThread {
 public:
  using Job = std::function<void(Database&)>;
  enum class Priority { ordinary, urgent };

  explicit DatabaseThread(Database database);
  ~DatabaseThread();  // Finishes every job first.

  void submit(Job job, Priority priority = Priority::ordinary);
  void flush();  // Waits for the jobs submitted so far.
  void sweep();  // Erases all that has been deleted.

 private:
  void work();

  Database database_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Job> jobs_;  // An empty one ends the thread.
  std::deque<Job> urgent_jobs_;
  std::thread thread_;
};

}  // namespace ropelab
