#include "scene/goals.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/library.hpp"
#include "scene/rule_names.hpp"
#include "schema/kinds.hpp"

namespace ropelab {
namespace {

constexpr double usual_goal_turns = 0.5;
constexpr double least_goal_turns = 0.25;
constexpr double most_goal_turns = 20;
constexpr int most_par = 1000;  // Metres, or cuts.

void check_goal(const proto::Goal& goal, std::size_t index) {
  const std::string& wheel = goal.cogwheel();
  if (goal.way() != proto::CW && goal.way() != proto::CCW) throw Refusal(say::goal_without_way(index, wheel));
  if (!(turns_of(goal) >= least_goal_turns && turns_of(goal) <= most_goal_turns))
    throw Refusal(say::goal_turns_out_of_range(index, wheel, least_goal_turns, most_goal_turns));
  if (!proto::Goal::Machine_IsValid(goal.works())) throw Refusal(say::goal_machine_unknown(index, wheel));
  if (!(std::abs(goal.at().x()) <= limits::bench_half_width &&
        std::abs(goal.at().y()) <= limits::bench_height))
    throw Refusal(say::goal_machine_off_bench(index, wheel));
}

}  // namespace

double turns_of(const proto::Goal& goal) { return goal.has_turns() ? goal.turns() : usual_goal_turns; }

void check_goals(const proto::Scene& scene) {
  if (scene.goals_size() > limits::goals) throw Refusal(say::too_many_goals(limits::goals));
  std::set<std::string> marked;
  for (const proto::Goal& goal : scene.goals()) {
    const std::size_t index = marked.size();
    const auto piece = std::ranges::find(scene.equipment(), goal.cogwheel(), &proto::Piece::id);
    if (piece == scene.equipment().end() || !schema::is(*piece, schema::Trait::TOOTHED)) {
      throw Refusal(say::goal_not_a_cogwheel(index, goal.cogwheel()));
    }
    check_goal(goal, index);
    if (!marked.insert(goal.cogwheel()).second) throw Refusal(say::goal_repeated(index, goal.cogwheel()));
  }
  if (!(scene.par().rope() >= 0 && scene.par().rope() <= most_par) || scene.par().cuts() > most_par)
    throw Refusal(say::par_out_of_range(most_par));
  if (scene.has_par() && scene.goals().empty()) throw Refusal(say::par_without_goals());
  if (!proto::Scene::Making_IsValid(scene.making()) ||
      (scene.making() != proto::Scene::GIVEN && scene.goals().empty()))
    throw Refusal(say::making_without_goals());
}

bool is_puzzle(const proto::Scene& scene) {
  return !scene.goals().empty() && scene.making() != proto::Scene::BUILDING;
}

bool has_given_goals(const proto::Scene& scene) {
  return !scene.goals().empty() && scene.making() == proto::Scene::GIVEN;
}

bool is_for_players(proto::Rules::Tool tool) {
  return tool == proto::Rules::PULL_ROPES || tool == proto::Rules::KNIFE;
}

void finish_puzzle(proto::Scene& scene) {
  if (scene.making() == proto::Scene::GIVEN) return;
  scene.clear_making();
  proto::Rules rules;
  for (int number = proto::Rules::TOOL_UNSET + 1; number <= proto::Rules::Tool_MAX; ++number) {
    const auto tool = static_cast<proto::Rules::Tool>(number);
    if (!is_for_players(tool)) rules.add_withheld(tool);
  }
  add_rules(rules, scene);
}

}  // namespace ropelab
