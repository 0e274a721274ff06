#include "storage/calendar.hpp"

#include <algorithm>

namespace ropelab {
namespace {

constexpr std::int64_t least_gap_seconds = 6 * 3600;  // Restarts within one school day confirm nothing.

}  // namespace

// A damaged count starts again from the last lesson, so none grows older by it.
Calendar::Count Calendar::count() {
  auto row = sqlite_.query("SELECT * FROM calendar");
  if (row.next() && row.sound()) return {row.integer(1), row.integer(2), row.integer(3), row.integer(4)};
  const std::int64_t date = sqlite_.integer("SELECT unixepoch()");
  return {sqlite_.integer("SELECT max(used_unix_seconds) FROM lessons"), date, date};
}

void Calendar::advance(std::chrono::seconds ran, std::chrono::sys_seconds date,
                       std::chrono::seconds most_for_a_gap) {
  const std::int64_t now = date.time_since_epoch().count();
  Count next = count();
  for (std::int64_t* each : {&next.seconds, &next.date, &next.doubted_date}) *each += ran.count();
  const auto way = [&](std::int64_t seen) {
    return std::clamp<std::int64_t>((seen - next.date) / least_gap_seconds, -1, 1);
  };
  if (now - next.doubted_date >= least_gap_seconds && way(now) == way(next.doubted_date)) {
    next.seconds += std::min(next.doubted_gap, most_for_a_gap.count());
    next.date = next.doubted_date;
  }
  next.doubted_date = now;
  next.doubted_gap = std::clamp<std::int64_t>(now - next.date, 0, most_for_a_gap.count());
  sqlite_.run("REPLACE INTO calendar VALUES (1, ?1, ?2, ?3, ?4, checksum(1, ?1, ?2, ?3, ?4))", next.seconds,
              next.date, next.doubted_date, next.doubted_gap);
}

std::int64_t Calendar::earliest() { return count().seconds; }

std::int64_t Calendar::latest() {
  const Count now = count();
  return now.seconds + now.doubted_gap + longest_lag.count();
}

}  // namespace ropelab
