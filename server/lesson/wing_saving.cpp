// How a wing saves: all its changed lessons in one transaction.
#include <spdlog/spdlog.h>

#include <utility>

#include "server/lesson/wing.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::minutes empty_lesson_stay{10};  // In memory, with its undo history.

struct SaveOutcome {
  Recorded recorded = Recorded::nothing_new;
  std::optional<std::string> failure;
};

std::vector<SaveOutcome> try_saving(Database& database, const std::vector<LessonRecord>& changes, bool last) {
  std::vector<SaveOutcome> outcomes;
  const auto save = [&] { return database.save(changes); };
  try {
    for (const Recorded recorded : last ? database.reserve().lend_to(save) : save())
      outcomes.push_back({recorded});
  } catch (const std::exception& error) {
    if (changes.size() == 1 || dynamic_cast<const DiskFailure*>(&error))
      return std::vector<SaveOutcome>(changes.size(), {.failure = error.what()});
    // One damaged lesson must not keep the others from the disk.
    for (const LessonRecord& lesson : changes)
      outcomes.push_back(try_saving(database, {lesson}, last).front());
  }
  return outcomes;
}

}  // namespace

void Wing::autosave(Time now) {
  last_autosave_ = now;
  for (auto next = lessons_.begin(); next != lessons_.end();) {
    const auto& [id, lesson] = *next++;
    lesson->unused_since(now - empty_lesson_stay) ? unload(id) : lesson->ask_for_save();
  }
  school_.tick(now);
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
    const std::vector<SaveOutcome>& outcomes = outcome.get();
    const bool failed =
        std::ranges::any_of(outcomes, [](const auto& each) { return each.failure.has_value(); });
    Metrics& metrics = school_.metrics();
    ++(failed ? metrics.failed_saves : metrics.saves);
    if (!failed) metrics.save_lag_microseconds = microseconds(scheduler_.clock() - gathered);
    writing_ = false;
    for (std::size_t i = 0; i < savers.size(); ++i) {
      note_failure((*changes)[i].heading.id, outcomes[i].failure);
      savers[i]->note_save(std::move((*changes)[i]), outcomes[i].failure, outcomes[i].recorded);
    }
    write_once_all_are_ready();
  };
  writing_ = true;
  // Urgent, however many people are reading recordings.
  query([changes, last = scheduler_.closing.load()](
            Database& database) { return try_saving(database, *changes, last); },
        finish, Store::Priority::urgent);
}

void Wing::note_failure(LessonId id, const std::optional<std::string>& failure) {
  if (failure && lessons_.contains(id) && failing_.insert(id).second) {
    ++school_.metrics().unsaved_lessons;
    spdlog::error("Cannot save lesson {}: {}", id, *failure);
  } else if (!failure && failing_.erase(id) > 0) {
    --school_.metrics().unsaved_lessons;
    if (lessons_.contains(id)) spdlog::info("Saving works again for lesson {}", id);
  }
}

bool Wing::closed() const {
  const auto over = [now = scheduler_.clock()](const auto& lesson) { return lesson->save_over(now); };
  return scheduler_.closing && !writing_ && std::ranges::all_of(std::views::values(lessons_), over);
}

bool Wing::all_saved() const {
  return std::ranges::all_of(std::views::values(lessons_), &LessonHost::all_saved);
}

}  // namespace ropelab
