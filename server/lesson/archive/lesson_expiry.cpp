#include "server/lesson/archive/lesson_expiry.hpp"

#include <spdlog/spdlog.h>

namespace ropelab {
namespace {

constexpr auto least_jump = std::chrono::minutes(10);  // Of the date, that is noted at once.

}  // namespace

void LessonExpiry::age_lessons(Database& database, Time now, std::chrono::sys_seconds date) try {
  const auto ran = std::chrono::floor<std::chrono::seconds>(now - last_ageing_.value_or(now));
  // The date also jumps when a laptop wakes.
  const bool jumped = !last_ageing_ || std::chrono::abs(date - date_of_ageing_ - ran) >= least_jump;
  if (!jumped && ran < Calendar::longest_lag) return;
  last_ageing_ = now;
  date_of_ageing_ = date;

  const int days = keep_days_;
  // Even a clock that stays wrong then takes no more than a quarter of any lesson's time.
  std::chrono::seconds most_for_a_gap = Calendar::longest_gap;
  if (days > 0) most_for_a_gap = std::min<std::chrono::seconds>(most_for_a_gap, std::chrono::hours(6) * days);
  Reserve& reserve = database.reserve();
  reserve.lend_to([&] { database.calendar().advance(ran, date, most_for_a_gap); });
  if (days == 0) return;
  const auto discard = [&] { return database.past_lessons().discard_unused(days); };
  for (const LessonId lesson : reserve.lend_to(discard)) {
    spdlog::info("Lesson {} is deleted, since it has not been used for {} days", lesson, days);
    events_.announce({lesson});
  }
  database_thread_.sweep();
} catch (const StorageError& error) {
  spdlog::error("Cannot look for old lessons: {}", error.what());
}

}  // namespace ropelab
