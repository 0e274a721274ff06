#pragma once

#include "base/limits.hpp"
#include "server/lesson/bench/hands.hpp"

namespace ropelab {

// Decides how many steps a bench takes, and guides its hands through them. A heavy bench runs slow, and one
// that is left to run by itself for long dozes off.
class Stepper {
 public:
  Stepper(Simulation& simulation, Hands& hands) : simulation_(simulation), hands_(hands) {}

  // Every bench is sure of a little of a worker's time. What it needs beyond that comes from its lesson's
  // `share` while `may_borrow`, so the others keep pace.
  void advance(Ticks elapsed, const Clock& clock, Allowance& share, bool may_borrow);
  void single_step(std::uint32_t steps);  // Throws a Refusal.
  // Another frame will soon follow.
  bool in_motion() const { return simulation_.moving() || hands_.any_carrying(); }
  void note_touch() { untouched_ = {}; }
  std::optional<Phrase> take_notice();  // Once, what the people at this bench should know.

 private:
  void take_due_steps(Ticks elapsed, const std::function<bool()>& has_time);
  void step_until(double still_owed, const std::function<bool()>& has_time);
  void mention_lag(Ticks elapsed);
  void doze_if_forgotten(Ticks elapsed);

  Simulation& simulation_;
  Hands& hands_;
  Allowance own_time_{limits::bench_seconds_at_once, limits::bench_seconds_per_second};
  Ticks lagged_{};
  Ticks untouched_{};
  std::optional<Phrase> notice_;
};

}  // namespace ropelab
