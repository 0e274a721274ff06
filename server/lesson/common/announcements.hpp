#pragma once

#include <functional>
#include <mutex>
#include <vector>

namespace ropelab {

// Tells every shard of a change in the database. Any thread may use it.
template <typename Change>
class Announcements {
 public:
  using Event = Change;
  using Listener = std::function<void(const Event&)>;  // Called on the database's thread.

  void listen(Listener listener) {
    const std::lock_guard lock(mutex_);
    listeners_.push_back(std::move(listener));
  }

  void announce(const Event& event) {
    const std::lock_guard lock(mutex_);
    for (const Listener& listener : listeners_) listener(event);
  }

 private:
  std::mutex mutex_;
  std::vector<Listener> listeners_;
};

}  // namespace ropelab
