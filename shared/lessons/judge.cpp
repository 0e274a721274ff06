#include "lessons/judge.hpp"

#include <algorithm>
#include <numbers>
#include <set>
#include <utility>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/library.hpp"
#include "schema/kinds.hpp"

namespace ropelab {
namespace {

constexpr double step_seconds = 1.0 / 240;  // The unit of Snapshot.step.
constexpr std::uint64_t winning_steps = 120;
constexpr double winning_angle = std::numbers::pi;
// A hand falters, and on weak Wi-Fi it moves in jerks. A wheel counts as driven for this long after it has
// gained speed, which is too short for a coast to win.
constexpr std::uint64_t grace_steps = 84;
constexpr double least_speed = 0.1;  // rad/s
constexpr double same_speed = 1e-6;

// Zero if the cogwheel has been removed.
double marked_speed(const proto::Snapshot& snapshot, const proto::Goal& goal) {
  const auto state = std::ranges::find(snapshot.pieces(), goal.cogwheel(), &proto::PieceState::id);
  if (state == snapshot.pieces().end() || state->bodies().empty()) return 0;
  return goal.way() == proto::CW ? -state->bodies(0).omega() : state->bodies(0).omega();
}

// Without one of these, a wheel that keeps exactly its speed is coasting on its frictionless axle.
bool holds_a_speed(const proto::Piece& piece) { return schema::is(piece, schema::Trait::DRIVES); }

}  // namespace

bool Judge::solved(const proto::Snapshot& snapshot) {
  const auto& goals = snapshot.scene().goals();
  const std::uint64_t now = snapshot.step();
  if (solved_ || goals.empty()) return solved_;
  if (now < step_ || std::ssize(wheels_) != goals.size()) {
    wheels_.assign(goals.size(), {});
    step_ = attempt_from_ = now;
  }
  const std::uint64_t steps = now - std::exchange(step_, now);
  if (steps == 0) return false;

  const bool powered = std::ranges::any_of(snapshot.scene().equipment(), holds_a_speed);
  bool together = steps <= grace_steps;  // Otherwise the bench has been at rest.
  for (int index = 0; index < goals.size(); ++index) {
    Wheel& wheel = wheels_[index];
    const double speed = marked_speed(snapshot, goals[index]);
    const bool driven = speed > least_speed && speed - wheel.speed > (powered ? -same_speed : same_speed);
    if (driven) wheel.driven_until = now + grace_steps;
    if (speed < -least_speed) wheel.driven_until = 0;
    wheel.speed = speed;
    wheel.turned += speed * static_cast<double>(steps) * step_seconds;
    together = together && now <= wheel.driven_until;
  }
  if (!together) {
    attempt_from_ = now;
    for (Wheel& wheel : wheels_) wheel.turned = 0;
  }
  solved_ = now - attempt_from_ >= winning_steps &&
            std::ranges::min(wheels_, {}, &Wheel::turned).turned >= winning_angle &&
            std::ranges::max(wheels_, {}, &Wheel::speed).speed > least_speed;
  return solved_;
}

void check_goals(const proto::Scene& scene) {
  if (scene.goals_size() > limits::goals) {
    throw Refusal(say::too_many_goals(limits::goals));
  }
  std::set<std::string> marked;
  for (const proto::Goal& goal : scene.goals()) {
    const std::size_t index = marked.size();
    const auto piece = std::ranges::find(scene.equipment(), goal.cogwheel(), &proto::Piece::id);
    if (piece == scene.equipment().end() || !schema::is(*piece, schema::Trait::TOOTHED)) {
      throw Refusal(say::goal_not_a_cogwheel(index, goal.cogwheel()));
    }
    if (goal.way() != proto::CW && goal.way() != proto::CCW)
      throw Refusal(say::goal_without_way(index, goal.cogwheel()));
    if (!marked.insert(goal.cogwheel()).second) throw Refusal(say::goal_repeated(index, goal.cogwheel()));
  }
}

}  // namespace ropelab
