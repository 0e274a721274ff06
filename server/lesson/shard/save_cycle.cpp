#include "server/lesson/shard/save_cycle.hpp"

#include <utility>

namespace ropelab {
namespace {

constexpr std::chrono::milliseconds longest_handing_over{500};

}  // namespace

void SaveCycle::hand_over_answered(LiveLesson& live) {
  auto answered = live.commits.take_answered();
  if (!answered) return;
  const bool is_awaited = std::exchange(handed_commit_, answered->commit) != answered->commit;
  Job job = [this, changes = std::move(*answered)]() mutable {
    keep(std::move(changes.record));
    wanted_commit_ = changes.commit;
    if (awaited()) handed_over_();
  };
  is_awaited ? strand_.reply(std::move(job)) : strand_.defer_reply(std::move(job));
}

void SaveCycle::keep(std::optional<LessonRecord> changes) {
  if (!changes) return;
  code_ = changes->heading.code;
  unsaved_.add(std::move(*changes));
}

void SaveCycle::ask() {
  strand_.reply([] {});  // Brings in what it has answered, in case it is too busy to add the rest.
  gathering_wanted_ = writing_wanted_ = true;
  gather_if_wanted();
}

void SaveCycle::ask_and_then(Job job) {
  after_next_save_.push_back(std::move(job));
  ask();
}

void SaveCycle::gather_if_wanted() {
  if (stage_ != Stage::idle || !std::exchange(gathering_wanted_, false)) return;
  stage_ = Stage::asked;
  asked_ = clock_();
  after_this_save_ = std::exchange(after_next_save_, {});
  strand_.post([this](LiveLesson& live) {
    strand_.reply([this, changes = live.lesson.take_unsaved()]() mutable {
      keep(std::move(changes));
      stage_ = Stage::handed_over;
      if (unsaved_.empty()) end_save();
      handed_over_();
    });
  });
}

bool SaveCycle::too_busy(Time now) const {
  return stage_ == Stage::asked && now - asked_ >= longest_handing_over;
}

bool SaveCycle::ready(Time now) const {
  return awaited() || stage_ == Stage::handed_over || (too_busy(now) && writing_wanted_ && !unsaved_.empty());
}

LessonRecord SaveCycle::take() {
  writing_wanted_ = false;
  taken_commit_ = wanted_commit_;
  if (stage_ == Stage::handed_over) stage_ = Stage::writing;
  return unsaved_.take();
}

void SaveCycle::note_write(LessonRecord record, const std::optional<Phrase>& failure, Recorded recorded) {
  if (!strand_.loaded()) return;
  if (failure) unsaved_.put_back(std::move(record));
  if (written_commit_ != taken_commit_) ticker_.rouse();
  if (!failure) written_commit_ = taken_commit_;
  const Written written{taken_commit_, stage_ == Stage::writing, failure, recorded};
  strand_.post([written](LiveLesson& live) { live.note_write(written); });
  if (written.with_recordings) end_save();
}

void SaveCycle::end_save() {
  stage_ = Stage::idle;
  for (const Job& job : std::exchange(after_this_save_, {})) job();
  gather_if_wanted();
}

bool SaveCycle::over(Time now) const { return (stage_ == Stage::idle || too_busy(now)) && !ready(now); }

}  // namespace ropelab
