#pragma once

#include <functional>
#include <mutex>

#include "storage/records.hpp"

namespace ropelab {

// Tells every shard that a stored lesson has been renamed or deleted, in case one has it live. Any thread may
// use it.
class LessonEvents {
 public:
  struct Event {
    LessonId lesson = 0;
    std::optional<std::string> title;  // Nothing if it was deleted.
  };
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
