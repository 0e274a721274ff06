#pragma once

#include "server/lesson/shard/ticker.hpp"
#include "server/lesson/shard/unsaved_changes.hpp"

namespace ropelab {

// Brings one lesson's changes from its strand to the event loop, and the outcome of their writing back.
//
// The lesson hands over what a command changed at once, and its motion when it is asked. Work can therefore
// be saved even while the lesson is busy. One save is under way at a time, since a recording goes on from the
// last one that worked.
class SaveCycle {
 public:
  SaveCycle(LessonStrand& strand, Ticker& ticker, const Clock& clock, std::string code, Job handed_over)
      : strand_(strand),
        ticker_(ticker),
        clock_(clock),
        code_(std::move(code)),
        handed_over_(std::move(handed_over)) {}

  void hand_over_answered(LiveLesson& live);  // On the strand. All the rest is for the loop.

  // A save: ask for it, take it when it is ready, and say how the writing went.
  void ask();
  void ask_and_then(Job job);
  bool coming(Time now) const { return stage_ == Stage::asked && !too_busy(now); }
  bool awaited() const { return wanted_commit_ > taken_commit_; }  // Answers are held back for it.
  bool ready(Time now) const;
  LessonRecord take();
  void note_write(LessonRecord record, const std::optional<Phrase>& failure, Recorded recorded);
  bool over(Time now) const;  // Or the lesson is too busy to add to it.

  bool all_saved() const { return unsaved_.empty(); }
  bool idle() const { return stage_ == Stage::idle && all_saved(); }
  const std::string& latest_code() const { return code_; }

 private:
  enum class Stage { idle, asked, handed_over, writing };

  void gather_if_wanted();
  void keep(std::optional<LessonRecord> changes);
  void end_save();
  bool too_busy(Time now) const;

  LessonStrand& strand_;
  Ticker& ticker_;
  const Clock& clock_;
  std::string code_;
  Job handed_over_;
  std::uint64_t handed_commit_ = 0;  // The strand's alone.

  UnsavedChanges unsaved_;
  std::uint64_t wanted_commit_ = 0;
  std::uint64_t taken_commit_ = 0;
  std::uint64_t written_commit_ = 0;
  Stage stage_ = Stage::idle;
  Time asked_;
  bool gathering_wanted_ = false;
  bool writing_wanted_ = false;
  std::vector<Job> after_this_save_;
  std::vector<Job> after_next_save_;
};

}  // namespace ropelab
