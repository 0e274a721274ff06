#pragma once

#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "server/lesson/common/clock.hpp"
#include "server/lesson/work/job.hpp"

namespace ropelab {

// Bounds how fast personal codes are tried, however many connections try them. Right ones wait as wrong ones
// do, or a quick answer alone would tell them apart. Nobody is turned away: each address has a line at each
// door, and the lines take turns. Any thread may use it.
class CodeTries {
 public:
  static constexpr double at_door_at_once = 120;
  static constexpr double at_door_per_second = 10;
  // More than a school needs in a day, or than a guesser gets through at one door in an hour.
  static constexpr double from_address_at_once = 36'000;
  static constexpr double from_address_per_second = 2;

  // A door is where the same codes are good: a class with all its lessons, or a lesson of no class. `go` is
  // called in its turn, on any thread, unless it has been dropped. It must not call back.
  void wait(const std::string& door, const std::string& address, const std::shared_ptr<Job>& go, Time now);
  void let_through(Time now);

 private:
  struct Line {
    std::string door;
    std::string address;
    std::deque<std::weak_ptr<Job>> waiting;
  };

  bool take_turn(const Line& line, Time now);

  std::mutex mutex_;
  std::list<Line> lines_;  // The one that was served last is the last.
  std::unordered_map<std::string, Allowance> doors_;
  std::unordered_map<std::string, Allowance> addresses_;
};

}  // namespace ropelab
