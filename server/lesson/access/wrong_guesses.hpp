#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "server/lesson/common/clock.hpp"

namespace ropelab {

// Counts wrong codes and keys by address. A whole class may share one, so guessing slows an address down but
// never locks it out. Any thread may use it.
class WrongGuesses {
 public:
  void note(const std::string& address, Time now);
  bool too_many_from(const std::string& address, Time now);

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, Allowance> allowances_;
};

}  // namespace ropelab
