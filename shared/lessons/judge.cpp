#include "lessons/judge.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "schema/kinds.hpp"

namespace ropelab {
namespace {

constexpr double step_seconds = 1.0 / 240;  // The unit of Snapshot.step.
constexpr std::uint64_t winning_steps = 120;
// A hand falters, and on weak Wi-Fi it moves in jerks. A wheel counts as driven for this long after it has
// gained speed, which is too short for a coast to win.
constexpr std::uint64_t grace_steps = 84;
// A new grip takes a moment. Until a wheel has gone this much longer undriven, the count only sinks slowly,
// so that an even pull still does what separate tugs cannot.
constexpr std::uint64_t rest_steps = 276;
constexpr double sinking = 0.25;     // Turns per second.
constexpr double least_speed = 0.1;  // rad/s
constexpr double same_speed = 1e-6;
constexpr double same_work = 1e-5;     // J
constexpr double same_slowing = 1e-3;  // As a share.

// Positive the marked way, and zero if the cogwheel has been removed.
struct Turning {
  double angle = 0;
  double speed = 0;
};

Turning turning_of(const proto::Snapshot& snapshot, const proto::Goal& goal) {
  const auto state = std::ranges::find(snapshot.pieces(), goal.cogwheel(), &proto::PieceState::id);
  if (state == snapshot.pieces().end() || state->bodies().empty()) return {};
  const double sense = goal.way() == proto::CW ? -1 : 1;
  return {sense * state->bodies(0).angle(), sense * state->bodies(0).omega()};
}

// Without one of these, a wheel that keeps exactly its speed is coasting on its frictionless axle.
bool holds_a_speed(const proto::Piece& piece) { return schema::is(piece, schema::Trait::DRIVES); }

}  // namespace

bool Judge::solved(const proto::Snapshot& snapshot) {
  const auto& goals = snapshot.scene().goals();
  const std::uint64_t now = snapshot.step();
  if (solved_ || goals.empty()) return solved_;
  if (now < step_ || std::ssize(wheels_) != goals.size()) {
    wheels_.clear();
    for (const proto::Goal& goal : goals) wheels_.push_back({.angle = turning_of(snapshot, goal).angle});
    step_ = attempt_from_ = now;
    work_ = snapshot.work();
  }
  const std::uint64_t steps = now - std::exchange(step_, now);
  if (steps == 0) return false;

  const bool powered = std::ranges::any_of(snapshot.scene().equipment(), holds_a_speed);
  const bool worked = snapshot.work() - std::exchange(work_, snapshot.work()) > same_work;
  const double seconds = static_cast<double>(steps) * step_seconds;
  bool together = steps <= grace_steps;  // Otherwise the bench has been at rest.
  bool lost = now > std::ranges::min(wheels_, {}, &Wheel::driven_until).driven_until + rest_steps;
  std::vector<double> turns;
  for (int index = 0; index < goals.size(); ++index) {
    Wheel& wheel = wheels_[index];
    const auto [angle, speed] = turning_of(snapshot, goals[index]);
    const bool gains = speed - wheel.speed > (powered ? -same_speed : same_speed);
    // A pull slows through its second half. A brake alone slows a wheel evenly, which no hand does.
    const double slowing = (wheel.speed - speed) / seconds;
    const bool eases =
        worked && std::abs(slowing - wheel.slowing) > same_slowing * std::abs(slowing) + same_speed / seconds;
    wheel.slowing = slowing;
    if (speed > least_speed && (gains || eases)) wheel.driven_until = now + grace_steps;
    if (speed < -least_speed) wheel.driven_until = 0;
    lost = lost || speed < -least_speed;
    wheel.speed = speed;
    // A hand moves a wheel in jerks between frames, so its speed in each says too little of how far it went.
    turns.push_back((angle - std::exchange(wheel.angle, angle)) / (2 * std::numbers::pi));
    together = together && now <= wheel.driven_until;
  }
  for (int index = 0; index < goals.size(); ++index) {
    double& done = wheels_[index].done;
    const double gain = (together ? turns[index] : -sinking * seconds) / turns_of(goals[index]);
    done = lost ? 0 : together ? done + gain : std::max(done + gain, 0.0);
  }
  if (lost || !together) {
    attempt_from_ = std::ranges::max(wheels_, {}, &Wheel::done).done > 0 ? attempt_from_ + steps : now;
    return false;
  }
  solved_ = now - attempt_from_ >= winning_steps && std::ranges::min(wheels_, {}, &Wheel::done).done >= 1 &&
            std::ranges::max(wheels_, {}, &Wheel::speed).speed > least_speed;
  return solved_;
}

double Judge::progress(int goal, std::uint64_t step) const {
  if (solved_) return 1;
  if (goal >= std::ssize(wheels_) || step > wheels_[goal].driven_until + rest_steps) return 0;
  const double time = static_cast<double>(step_ - attempt_from_) / winning_steps;
  return std::clamp(std::min(wheels_[goal].done, time), 0.0, 1.0);
}

}  // namespace ropelab
