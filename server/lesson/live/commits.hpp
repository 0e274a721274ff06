#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

// How a write of a lesson's changes went.
struct Written {
  std::uint64_t commit;  // And all before it.
  bool with_recordings;
  std::optional<Phrase> failure;
  Recorded recorded = Recorded::nothing_new;
};

// Numbers the writes that people wait for, and holds each answer back until the disk has what it answers.
class Commits {
 public:
  struct Changes {
    LessonRecord record;
    std::uint64_t commit;  // Rises when somebody waits for them.
  };

  explicit Commits(Lesson& lesson) : lesson_(lesson) {}

  void note_command() { answered_ = true; }  // Nobody waits for what it changed.
  std::uint64_t want();                      // One that holds all that has changed so far.
  std::uint64_t last_wanted() const { return wanted_; }
  void answer_when_saved(Seat& seat, const proto::Answer& answer) const;

  // What has changed, without motion, if a command has come since the last call.
  std::optional<Changes> take_answered();
  void note_write(const Written& written);
  bool is_written(std::uint64_t commit) const { return commit <= written_; }
  bool disk_fails() const { return disk_fails_; }

 private:
  void send_saved_answers();
  void tell_what_is_unsaved() const;

  Lesson& lesson_;
  bool answered_ = false;
  bool disk_fails_ = false;
  // The last commit that somebody waits for, that has been taken, and that is on the disk.
  std::uint64_t wanted_ = 0;
  std::uint64_t taken_ = 0;
  std::uint64_t written_ = 0;
};

}  // namespace ropelab
