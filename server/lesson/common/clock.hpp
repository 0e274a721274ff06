// Lessons are handed their clock, so a test can run an hour in a moment.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>

namespace ropelab {

using Time = std::chrono::steady_clock::time_point;
using Clock = std::function<Time()>;

using DateSource = std::function<std::chrono::sys_seconds()>;

inline std::chrono::sys_seconds system_date() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

inline double seconds_between(Time from, Time to) { return std::chrono::duration<double>(to - from).count(); }

using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 60>>;
inline constexpr int ticks_per_frame = 2;

// Ticks lie on one fixed grid, so a late timer neither loses time nor makes frames uneven.
inline Ticks tick_at(Time time) {
  // Nanoseconds times 60 would overflow after some years.
  return std::chrono::floor<Ticks>(std::chrono::floor<std::chrono::microseconds>(time.time_since_epoch()));
}

// A bench takes all of a frame's steps at once, so a lesson wakes only once a frame.
inline Ticks frame_at(Time time) { return tick_at(time) - tick_at(time) % ticks_per_frame; }

// Lets a burst through, and after that so many a second.
class Allowance {
 public:
  Allowance(double burst, double per_second) : burst_(burst), per_second_(per_second), left_(burst) {}

  double left(Time now) const {
    return std::min(burst_, left_ + per_second_ * std::max(0.0, seconds_between(counted_, now)));
  }

  bool take(Time now) {
    if (left(now) < 1) return false;
    spend(now, 1);
    return true;
  }

  void spend(Time now, double amount) {  // Even into debt.
    left_ = left(now) - amount;
    counted_ = std::max(counted_, now);
  }

  // For where a debt holds up others than whoever ran it up.
  void spend_up_to_a_burst_of_debt(Time now, double amount) {
    spend(now, std::min(amount, std::max(0.0, left(now) + burst_)));
  }

 private:
  double burst_;
  double per_second_;
  double left_;
  Time counted_;
};

inline std::int64_t microseconds(Time::duration time) {
  return std::chrono::duration_cast<std::chrono::microseconds>(time).count();
}

}  // namespace ropelab
