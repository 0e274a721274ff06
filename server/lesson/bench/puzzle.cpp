#include "server/lesson/bench/puzzle.hpp"

#include <utility>

namespace ropelab {
namespace {

// A machine or a par can change without taking a solution away.
std::string demands_of(const proto::Scene& scene) {
  std::string demands = std::to_string(scene.making());
  for (proto::Goal goal : scene.goals()) {
    goal.clear_works();
    goal.clear_at();
    demands += goal.SerializeAsString();
  }
  return demands;
}

}  // namespace

proto::Score Puzzle::score() const {
  return is_current() ? solved_.value_or(scorer_.score()) : proto::Score();
}

void Puzzle::resume(bool solved, const proto::Score& score) {
  run_ = simulation_.run();
  demands_ = demands_of(simulation_.scene());
  judge_ = {};
  scorer_ = Scorer(score);
  solved_ = solved ? std::optional(score) : std::nullopt;
}

void Puzzle::follow_bench() {
  if (!is_current()) return resume(false, {});
  if (demands_ != demands_of(simulation_.scene())) resume(false, scorer_.score());
}

void Puzzle::note_cuts(int cuts) {
  if (!is_current()) resume(false, {});
  if (is_puzzle(simulation_.scene())) scorer_.add_cuts(cuts);
}

bool Puzzle::judge(proto::Frame& frame) {
  const proto::Scene& scene = simulation_.scene();
  const bool was_solved = solved();
  follow_bench();
  if (!is_puzzle(scene)) return was_solved != solved();

  scorer_.follow(frame.hands(), scene);
  if (!solved_ && frame.has_snapshot() && judge_.solved(frame.snapshot())) solved_ = scorer_.score();
  proto::Attempt& attempt = *frame.mutable_attempt();
  for (int goal = 0; goal < scene.goals_size(); ++goal)
    attempt.add_progress(solved_ ? 1 : static_cast<float>(judge_.progress(goal, frame.step())));
  *attempt.mutable_score() = score();
  attempt.set_solved(solved());
  return was_solved != solved();
}

}  // namespace ropelab
