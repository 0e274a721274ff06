#include "edit/goals.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "edit/fields.hpp"
#include "say/rules.hpp"
#include "scene/goals.hpp"

namespace ropelab::edit {
namespace {

bool has_its_wheel(const proto::Goal& goal, const Draft& bench) {
  const Part* wheel = bench.find(goal.cogwheel());
  return wheel != nullptr && wheel->is(Trait::TOOTHED);
}

// Nothing, unless they were given. An older bench may still have a goal whose wheel was removed.
proto::Scene given_goals(const Draft& bench) {
  proto::Scene given;
  if (!has_given_goals(bench.settings)) return given;
  for (const proto::Goal& goal : bench.settings.goals()) {
    if (has_its_wheel(goal, bench)) *given.add_goals() = goal;
  }
  if (!given.goals().empty() && bench.settings.has_par()) *given.mutable_par() = bench.settings.par();
  return given;
}

void tidy_without_goals(proto::Scene& settings) {
  if (!settings.goals().empty()) return;
  settings.clear_par();
  settings.clear_making();
}

}  // namespace

void set_goals(Draft& bench, const proto::ChangeSettings::Goals& goals) {
  proto::Scene& settings = bench.settings;
  *settings.mutable_goals() = goals.goals();
  settings.clear_par();
  if (goals.has_par()) *settings.mutable_par() = goals.par();
  settings.set_making(goals.making());
  tidy_without_goals(settings);
  check_goals(bench.scene());
}

void drop_lost_goals(Draft& bench) {
  auto& goals = *bench.settings.mutable_goals();
  const auto lost = [&](const proto::Goal& goal) { return !has_its_wheel(goal, bench); };
  goals.erase(std::remove_if(goals.begin(), goals.end(), lost), goals.end());
  tidy_without_goals(bench.settings);
}

void check_given_goals(const Draft& before, const Draft& after) {
  if (!equal(given_goals(before), given_goals(after))) throw Refusal(say::goals_are_the_teachers());
}

}  // namespace ropelab::edit
