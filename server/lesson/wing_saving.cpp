// How a wing saves: all its changed lessons in one transaction.
#include <spdlog/spdlog.h>

#include <utility>

#include "server/lesson/wing.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::minutes empty_lesson_stay{10};  // In memory, with its undo history.

}  // namespace

void Wing::save() {
  last_save_ = clock_();
  std::vector<LessonRecord> changes;
  std::vector<LessonId> ids;
  for (auto next = lessons_.begin(); next != lessons_.end();) {
    const auto entry = next++;
    auto& [id, lesson] = *entry;
    if (auto changed = lesson.take_unsaved()) {
      changes.push_back(std::move(*changed));
      ids.push_back(id);
    } else if (last_save_ - lesson.empty_since().value_or(last_save_) >= empty_lesson_stay) {
      lessons_.erase(entry);
      --school_.metrics().lessons;
    }
  }
  if (!changes.empty()) write(std::move(changes), ids);
  for (const auto& errand : std::exchange(after_save_, {})) errand();
  school_.archivist().tick(last_save_);
}

void Wing::write(std::vector<LessonRecord> changes, const std::vector<LessonId>& ids) {
  saving_ = true;
  Metrics& metrics = school_.metrics();
  const auto store = [changes = std::move(changes), &metrics,
                      was_failing = save_failing_](Database& database) -> std::optional<std::string> {
    try {
      database.save(changes);
      ++metrics.saves;
      if (was_failing) spdlog::info("Saving works again");
      return std::nullopt;
    } catch (const StorageError& error) {
      ++metrics.failed_saves;
      if (!was_failing) spdlog::error("Cannot save: {}", error.what());
      return error.what();
    }
  };
  const auto finish = [this, ids, gathered = last_save_](const auto& failure) {
    saving_ = false;
    save_failing_ = failure.get().has_value();
    if (!save_failing_) school_.metrics().save_lag_microseconds = microseconds(clock_() - gathered);
    for (const LessonId id : ids) {
      if (Lesson* lesson = lesson_with(id)) lesson->note_save(failure.get());
    }
    if (!after_save_.empty()) save();
  };
  query(store, finish, Store::Priority::urgent);  // However many people are reading recordings.
}

}  // namespace ropelab
