#pragma once

#include <deque>
#include <mutex>

#include "server/lesson/common/peer.hpp"
#include "server/lesson/work/job.hpp"
#include "storage/database_thread.hpp"

namespace ropelab {

// Takes the place of an event loop and its workers, so that a run can be repeated exactly. A job may itself
// call settle(): all else then goes on while that job stands still, as it would on other threads.
class OneThread {
 public:
  Post post() {
    return [this](Job job) {
      const std::lock_guard lock(mutex_);
      jobs_.push_back(std::move(job));
    };
  }

  void settle(DatabaseThread& database_thread) {
    do {
      database_thread.flush();
    } while (run_all());
  }

  // Stops part of the way, for a crash to come there.
  void run_only(DatabaseThread& database_thread, std::size_t jobs) {
    do {
      database_thread.flush();
    } while (jobs-- > 0 && run_next());
  }

  // Without waiting for the database.
  bool run_all() {
    bool ran = false;
    while (run_next()) ran = true;
    return ran;
  }

  void forget() { jobs_.clear(); }

 private:
  bool run_next() {
    std::unique_lock lock(mutex_);
    if (jobs_.empty()) return false;
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
    return true;
  }

  std::mutex mutex_;
  std::deque<Job> jobs_;
};

// For a peer that outlives the shard's use of it anyway.
inline std::shared_ptr<Peer> borrowed(Peer& peer) { return {std::shared_ptr<Peer>(), &peer}; }

}  // namespace ropelab
