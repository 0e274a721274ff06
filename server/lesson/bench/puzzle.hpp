#pragma once

#include <optional>

#include "lessons/judge.hpp"
#include "proto/messages.pb.h"
#include "server/lesson/bench/simulation.hpp"

namespace ropelab {

// How the present run of a bench's puzzle stands. A new run starts it afresh, and new goals are unsolved.
class Puzzle {
 public:
  explicit Puzzle(const Simulation& simulation) : simulation_(simulation) { resume(false, {}); }

  bool solved() const { return is_current() && solved_; }
  proto::Score score() const;
  void resume(bool solved, const proto::Score& score);  // The present run goes on from one that was kept.

  void note_cuts(int cuts);
  void note_grab(std::uint32_t seat) { scorer_.let_go(seat); }
  bool judge(proto::Frame& frame);  // Gives it its `attempt`. True if that changes solved().

 private:
  bool is_current() const { return run_ == simulation_.run(); }
  void follow_bench();

  const Simulation& simulation_;
  std::uint32_t run_ = 0;
  std::string demands_;  // What the goals that were judged ask for.
  Judge judge_;
  Scorer scorer_;
  std::optional<proto::Score> solved_;  // With this score.
};

}  // namespace ropelab
