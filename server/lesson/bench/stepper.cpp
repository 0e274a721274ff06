#include "server/lesson/bench/stepper.hpp"

#include <utility>

#include "base/refusal.hpp"
#include "say/benches.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::milliseconds frame_budget{28};
constexpr Ticks longest_unmentioned_lag = std::chrono::seconds(2);

}  // namespace

void Stepper::advance(Ticks elapsed, const Clock& clock, Allowance& share, bool may_borrow) {
  const Time start = clock();
  const bool may_step = may_borrow || own_time_.left(start) > 0;
  take_due_steps(elapsed, [&, first = true]() mutable {
    return may_step && (std::exchange(first, false) || clock() - start < frame_budget);
  });
  const Time end = clock();
  (may_borrow ? share : own_time_).spend(end, seconds_between(start, end));
  mention_lag(elapsed);
  doze_if_forgotten(elapsed);
}

void Stepper::take_due_steps(Ticks elapsed, const std::function<bool()>& has_time) {
  hands_.begin_stretches(elapsed);
  if (simulation_.playing()) {
    simulation_.owe_steps_for(elapsed);
    if (hands_.move_half_way()) step_until(simulation_.owed_steps() / 2, has_time);
  }
  hands_.move_to_pointers();
  step_until(0, has_time);
  hands_.end_stretches();
}

void Stepper::step_until(double still_owed, const std::function<bool()>& has_time) {
  while (simulation_.playing() && simulation_.owed_steps() >= still_owed + 1) {
    const bool resting = simulation_.world().at_rest();
    if (!resting && !has_time()) return;
    const int owed = static_cast<int>(simulation_.owed_steps());
    hands_.stride(owed);
    simulation_.take_owed_steps(resting ? owed : 1);
  }
}

void Stepper::single_step(std::uint32_t steps) {
  if (steps > steps_per_second) throw Refusal(say::single_step_too_long(steps_per_second));
  hands_.move_to_pointers();
  simulation_.play(false);
  simulation_.take_steps(steps == 0 ? steps_per_tick : steps);
}

void Stepper::mention_lag(Ticks elapsed) {
  const bool lagging = simulation_.owed_steps() >= steps_per_second / 4.0;
  const Ticks before = std::exchange(lagged_, lagging ? lagged_ + elapsed : Ticks(0));
  if (before < longest_unmentioned_lag && lagged_ >= longest_unmentioned_lag)
    notice_ = say::bench_runs_slow();
}

// Or a tab that is left open would fill the disk with its recording.
void Stepper::doze_if_forgotten(Ticks elapsed) {
  untouched_ = in_motion() && !hands_.any_holding() ? untouched_ + elapsed : Ticks(0);
  if (untouched_ < std::chrono::minutes(limits::untouched_minutes)) return;
  simulation_.doze();
  notice_ = say::bench_untouched(limits::untouched_minutes);
}

std::optional<Phrase> Stepper::take_notice() { return std::exchange(notice_, std::nullopt); }

}  // namespace ropelab
