// How a wing saves: all its changed lessons in one transaction.
#include <spdlog/spdlog.h>

#include <utility>

#include "server/lesson/wing.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::minutes empty_lesson_stay{10};  // In memory, with its undo history.

std::optional<std::string> try_saving(Database& database, const std::vector<LessonRecord>& changes) try {
  database.save(changes);
  return std::nullopt;
} catch (const std::exception& error) {
  return error.what();
}

}  // namespace

void Wing::autosave(Time now) {
  last_autosave_ = now;
  for (auto next = lessons_.begin(); next != lessons_.end();) {
    const auto& [id, lesson] = *next++;
    lesson->unused_since(now - empty_lesson_stay) ? unload(id) : lesson->ask_for_save();
  }
  school_.archivist().tick(now);
}

// The next tick writes without those that are late. All that comes during a write shares the next.
void Wing::write_once_all_are_ready() {
  if (writing_) return;
  const auto coming = [now = scheduler_.clock()](const auto& lesson) { return lesson->save_coming(now); };
  const auto lessons = std::views::values(lessons_);
  if (std::ranges::any_of(lessons, &LessonHost::save_awaited) || std::ranges::none_of(lessons, coming))
    write();
}

void Wing::write() {
  if (writing_) return;
  const Time gathered = scheduler_.clock();
  std::vector<std::shared_ptr<LessonHost>> savers;
  for (const auto& [id, lesson] : lessons_) {
    if (lesson->save_ready(gathered)) savers.push_back(lesson);
  }
  if (savers.empty()) return;
  const auto changes = std::make_shared<std::vector<LessonRecord>>();
  for (const auto& lesson : savers) changes->push_back(lesson->take_save());

  const auto finish = [this, savers, changes, gathered](const auto& outcome) {
    const std::optional<std::string>& failure = outcome.get();
    Metrics& metrics = school_.metrics();
    ++(failure ? metrics.failed_saves : metrics.saves);
    if (!failure) metrics.save_lag_microseconds = microseconds(scheduler_.clock() - gathered);
    if (std::exchange(save_failing_, failure.has_value()) != failure.has_value()) {
      failure ? spdlog::error("Cannot save: {}", *failure) : spdlog::info("Saving works again");
    }
    writing_ = false;
    for (std::size_t i = 0; i < savers.size(); ++i) savers[i]->note_save(std::move((*changes)[i]), failure);
    write_once_all_are_ready();
  };
  writing_ = true;
  // Urgent, however many people are reading recordings.
  query([changes](Database& database) { return try_saving(database, *changes); }, finish,
        Store::Priority::urgent);
}

bool Wing::closed() const {
  const auto over = [now = scheduler_.clock()](const auto& lesson) { return lesson->save_over(now); };
  return scheduler_.closing && !writing_ && std::ranges::all_of(std::views::values(lessons_), over);
}

bool Wing::all_saved() const {
  return std::ranges::all_of(std::views::values(lessons_), &LessonHost::all_saved);
}

}  // namespace ropelab
