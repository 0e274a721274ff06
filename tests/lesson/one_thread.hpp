#pragma once

#include <deque>
#include <mutex>

#include "server/lesson/peer.hpp"
#include "server/lesson/work/job.hpp"
#include "storage/store.hpp"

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

  void settle(Store& store) {
    do {
      store.flush();
    } while (run_all());
  }

  void forget() { jobs_.clear(); }

 private:
  bool run_all() {
    for (bool ran = false;; ran = true) {
      std::unique_lock lock(mutex_);
      if (jobs_.empty()) return ran;
      const Job job = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      job();
    }
  }

  std::mutex mutex_;
  std::deque<Job> jobs_;
};

// For a peer that outlives the wing's use of it anyway.
inline std::shared_ptr<Peer> borrowed(Peer& peer) { return {std::shared_ptr<Peer>(), &peer}; }

}  // namespace ropelab
