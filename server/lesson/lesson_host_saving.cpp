// How a lesson's changes get from its strand to the loop. One save is under way at a time, since a recording
// goes on from the last one that worked.
#include <utility>

#include "server/lesson/lesson_host.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::milliseconds longest_handing_over{500};

}  // namespace

void LessonHost::keep(std::optional<LessonRecord> changes) {
  if (!changes) return;
  code_ = changes->heading.code;
  unsaved_.add(std::move(*changes));
}

void LessonHost::take_answered(Lesson::Changes changes) {
  keep(std::move(changes.record));
  wanted_commit_ = changes.commit;
  if (events_ && save_awaited()) events_->handed_over();
}

void LessonHost::ask_for_save() {
  to_loop_.post([] {});  // Brings in what it has answered, in case it is too busy to add the rest.
  gathering_wanted_ = writing_wanted_ = true;
  gather_if_wanted();
}

void LessonHost::gather_if_wanted() {
  if (stage_ != Stage::idle || !std::exchange(gathering_wanted_, false)) return;
  stage_ = Stage::asked;
  asked_ = scheduler_.clock();
  after_this_save_ = std::exchange(after_next_save_, {});
  strand_.post(on_lesson([this](Lesson& lesson) {
    to_loop_.post(if_loaded([this, changes = lesson.take_unsaved()]() mutable {
      keep(std::move(changes));
      stage_ = Stage::handed_over;
      if (unsaved_.empty()) end_save();
      events_->handed_over();
    }));
  }));
}

bool LessonHost::too_busy(Time now) const {
  return stage_ == Stage::asked && now - asked_ >= longest_handing_over;
}

bool LessonHost::save_ready(Time now) const {
  return save_awaited() || stage_ == Stage::handed_over ||
         (too_busy(now) && writing_wanted_ && !unsaved_.empty());
}

LessonRecord LessonHost::take_save() {
  writing_wanted_ = false;
  taken_commit_ = wanted_commit_;
  if (stage_ == Stage::handed_over) stage_ = Stage::writing;
  return unsaved_.take();
}

void LessonHost::note_save(LessonRecord record, const std::optional<std::string>& failure,
                           Recorded recorded) {
  if (!events_) return;
  if (failure) unsaved_.put_back(std::move(record));
  if (written_commit_ != taken_commit_) rouse();
  if (!failure) written_commit_ = taken_commit_;
  const Lesson::Written written{taken_commit_, stage_ == Stage::writing, failure, recorded};
  strand_.post(on_lesson([written](Lesson& lesson) { lesson.note_write(written); }));
  if (written.with_recordings) end_save();
}

void LessonHost::end_save() {
  stage_ = Stage::idle;
  for (Lesson::Task& task : std::exchange(after_this_save_, {})) run(std::move(task));
  gather_if_wanted();
}

bool LessonHost::save_over(Time now) const {
  return (stage_ == Stage::idle || too_busy(now)) && !save_ready(now);
}

}  // namespace ropelab
