#pragma once

#include "server/lesson/news/viewers.hpp"

namespace ropelab {

// Decides which of a lesson's benches run, steps them within the lesson's share of time, and has them framed
// and judged. A bench waits until somebody has seen it, so the first to come sees it from where it stood.
class BenchRunner {
 public:
  struct Frames {
    BenchSet benches;
    bool change_a_verdict = false;
  };

  BenchRunner(Lesson& lesson, const Viewers& viewers, const Clock& clock);

  void start_afresh();  // For the first viewer, since an empty lesson is not ticked.
  void advance_to(Ticks tick, Time start);
  void charge_since(Time start);  // The benches then have that much less time.
  Ticks tick() const { return tick_; }
  const std::vector<BenchId>& watched() const { return watched_; }

  bool has_news() const;
  bool frame_due() const;
  Ticks idle_until() const;
  Frames make_frames();
  // Keeps what they hid and solved. That is news, which holds frames back, so send them first.
  void remember(const Frames& frames);

 private:
  BenchSet choose_benches();  // Gives those that need a frame.
  void remember_hidden(BenchId id);
  void remember_solved(BenchId id);

  Lesson& lesson_;
  const Viewers& viewers_;
  const Clock& clock_;
  Ticks tick_;
  Allowance share_{limits::lesson_seconds_at_once, limits::lesson_seconds_per_second};
  std::vector<BenchId> watched_;
  BenchSet seen_live_;  // Not all who are there are in a replay.
};

}  // namespace ropelab
