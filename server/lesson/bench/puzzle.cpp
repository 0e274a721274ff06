#include "server/lesson/bench/puzzle.hpp"

#include <utility>

namespace ropelab {

bool Puzzle::judge(const proto::Frame& frame) {
  if (frame.snapshot().scene().goals().empty() || solved_in(frame.run())) return false;
  if (std::exchange(judged_run_, frame.run()) != frame.run()) judge_ = {};
  if (judge_.solved(frame.snapshot())) mark_solved(frame.run());
  return solved_in(frame.run());
}

}  // namespace ropelab
