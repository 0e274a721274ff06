#pragma once

#include <optional>

#include "server/lesson/common/clock.hpp"

namespace ropelab {

// A deadline that one thread waits for and others move. Unlike a condition variable's, it can be set and
// taken back without waking that thread.
class Alarm {
 public:
  Alarm();
  Alarm(const Alarm&) = delete;
  ~Alarm();

  void set(std::optional<Time> due) const;
  void wait() const;  // It may return early.

 private:
  int timer_;
};

}  // namespace ropelab
