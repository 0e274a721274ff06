#pragma once

#include <chrono>

#include "storage/sqlite.hpp"

namespace ropelab {

// The count of seconds by which lessons age. It cannot go by the system's date, which may be wrong by years.
//
// The time that the server runs counts in full. Any other gap in the date may be a night or a wrong clock: it
// counts once a later gap has gone the same way, and then only up to a limit.
class Calendar {
 public:
  static constexpr std::chrono::seconds longest_lag = std::chrono::hours(1);  // Between two advances.
  static constexpr std::chrono::seconds longest_gap = std::chrono::days(7);

  explicit Calendar(Sqlite& sqlite) : sqlite_(sqlite) {}

  void advance(std::chrono::seconds ran, std::chrono::sys_seconds date, std::chrono::seconds most_for_a_gap);
  std::int64_t earliest();  // It is no earlier than this,
  std::int64_t latest();    // and will not turn out to have been later than this.

 private:
  struct Count {
    std::int64_t seconds = 0;
    std::int64_t date = 0;          // That goes with them.
    std::int64_t doubted_date = 0;  // What the system says instead; or the same.
    std::int64_t doubted_gap = 0;   // What that would add.
  };

  Count count();

  Sqlite& sqlite_;
};

}  // namespace ropelab
