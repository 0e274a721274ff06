#include "server/lesson/shard/lesson_saver.hpp"

#include <spdlog/spdlog.h>

#include "server/lesson/common/phrases.hpp"
#include "server/lesson/work/query.hpp"

namespace ropelab {
namespace {

struct SaveOutcome {
  Recorded recorded = Recorded::nothing_new;
  std::optional<Phrase> failure;
};

std::vector<SaveOutcome> try_saving(Database& database, const std::vector<LessonRecord>& changes, bool last) {
  std::vector<SaveOutcome> outcomes;
  const auto save = [&] { return database.save(changes); };
  try {
    for (const Recorded recorded : last ? database.reserve().lend_to(save) : save())
      outcomes.push_back({recorded});
  } catch (const std::exception& error) {
    if (changes.size() == 1 || dynamic_cast<const DiskFailure*>(&error))
      return std::vector<SaveOutcome>(changes.size(), {.failure = cause_of(error)});
    // One damaged lesson must not keep the others from the disk.
    for (const LessonRecord& lesson : changes)
      outcomes.push_back(try_saving(database, {lesson}, last).front());
  }
  return outcomes;
}

}  // namespace

void LessonSaver::ask_all() {
  for (const auto& lesson : lessons_.all()) lesson->saves().ask();
}

void LessonSaver::write_once_all_are_ready() {
  if (writing_) return;
  const auto awaited = [](const auto& lesson) { return lesson->saves().awaited(); };
  const auto coming = [now = scheduler_.clock()](const auto& lesson) { return lesson->saves().coming(now); };
  if (std::ranges::any_of(lessons_.all(), awaited) || std::ranges::none_of(lessons_.all(), coming)) write();
}

void LessonSaver::write() {
  if (writing_) return;
  const Time gathered = scheduler_.clock();
  std::vector<std::shared_ptr<LessonHandle>> savers;
  for (const auto& lesson : lessons_.all()) {
    if (lesson->saves().ready(gathered)) savers.push_back(lesson);
  }
  if (savers.empty()) return;
  const auto changes = std::make_shared<std::vector<LessonRecord>>();
  for (const auto& lesson : savers) changes->push_back(lesson->saves().take());

  const auto save = [changes, last = scheduler_.closing.load()](Database& database) {
    return try_saving(database, *changes, last);
  };
  const auto finish = [this, savers, changes, gathered](const auto& outcome) {
    const std::vector<SaveOutcome>& outcomes = outcome.get();
    const bool failed =
        std::ranges::any_of(outcomes, [](const auto& each) { return each.failure.has_value(); });
    Metrics& metrics = services_.metrics;
    ++(failed ? metrics.failed_saves : metrics.saves);
    if (!failed) metrics.save_lag_microseconds = microseconds(scheduler_.clock() - gathered);
    writing_ = false;
    for (std::size_t i = 0; i < savers.size(); ++i) {
      note_failure((*changes)[i].heading.id, outcomes[i].failure);
      savers[i]->saves().note_write(std::move((*changes)[i]), outcomes[i].failure, outcomes[i].recorded);
    }
    write_once_all_are_ready();
  };
  writing_ = true;
  // Urgent, however many people are reading recordings.
  query(services_.database_thread, scheduler_.loop, save, finish, DatabaseThread::Priority::urgent);
}

void LessonSaver::note_failure(LessonId id, const std::optional<Phrase>& failure) {
  if (failure && lessons_.contains(id) && failing_.insert(id).second) {
    ++services_.metrics.unsaved_lessons;
    spdlog::error("Cannot save lesson {}: {}", id, failure->sentence);
  } else if (!failure && failing_.erase(id) > 0) {
    --services_.metrics.unsaved_lessons;
    if (lessons_.contains(id)) spdlog::info("Saving works again for lesson {}", id);
  }
}

bool LessonSaver::done() const {
  const auto over = [now = scheduler_.clock()](const auto& lesson) { return lesson->saves().over(now); };
  return !writing_ && std::ranges::all_of(lessons_.all(), over);
}

bool LessonSaver::all_saved() const {
  return std::ranges::all_of(lessons_.all(), [](const auto& lesson) { return lesson->saves().all_saved(); });
}

}  // namespace ropelab
