#include "scene/plan_display.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/characters.hpp"
#include "base/refusal.hpp"
#include "say/plan_files.hpp"
#include "scene/named_values.hpp"
#include "scene/rule_names.hpp"
#include "schema/readings.hpp"

namespace ropelab {
namespace {

constexpr int most_graphed = 4;  // The page has a colour and a dash for each.
constexpr int most_match_points = 200;
constexpr int most_readings = 4;  // Of these and of sliders, no more fit beside the bench.
constexpr int most_sliders = 4;
constexpr int most_targets = 16;
constexpr std::size_t most_label_characters = 60;

// As the page knows them. tests/page/display.test.js holds the two together.
constexpr auto show_switches = std::to_array<std::string_view>(
    {"forces",       "net_force",    "velocities", "acceleration", "momentum", "components", "along_surface",
     "along_motion", "selectedOnly", "diagram",    "tip_to_tail",  "trail",    "strobe",     "centre_of_mass",
     "tensions",     "mounts",       "wheels",     "work",         "energy",   "stopwatch",  "ruler",
     "protractor",   "against",      "slope",      "area",         "parabola", "sine",       "period",
     "fit_line",     "fit_parabola", "fit_sine",   "fit_none"});

std::string with_commas(const auto& names) {
  std::string all;
  for (const auto& name : names) all.append(all.empty() ? "" : ", ").append(name);
  return all;
}

// Groups go on from their own benches, if they have had any. With no scene so far, the bench may hold
// anything.
const proto::Scene* scene_of_step(const proto::Plan& plan, int place) {
  const bool in_groups = plan.steps(place).setting() == proto::Step::GROUPS;
  const proto::Scene* latest = nullptr;
  for (int at = place; at >= 0; --at) {
    const proto::Step& step = plan.steps(at);
    if (!step.has_scene()) continue;
    if (!in_groups || step.setting() == proto::Step::GROUPS) return &step.scene();
    if (!latest) latest = &step.scene();
  }
  return latest;
}

const proto::Piece* displayed_piece(const proto::Scene* scene, const char* field, const std::string& id) {
  if (!scene) return nullptr;
  const auto found = std::ranges::find(scene->equipment(), id, &proto::Piece::id);
  if (found == scene->equipment().end()) throw Refusal(say::display_of_no_piece(field, id));
  return &*found;
}

// Without a piece, those of any.
std::set<std::string> graphable_keys(const schema::ReadingTable& table, const proto::Piece* piece) {
  std::set<std::string> keys;
  for (const auto& [key, facts] : table) {
    const auto has = [&](int trait) { return schema::is(*piece, static_cast<schema::Trait::Trait>(trait)); };
    if (!piece || std::ranges::any_of(facts.shown_for(), has)) keys.insert(key);
  }
  return keys;
}

// "PIECE.KEY", "PIECE.PORT.KEY", or ".KEY" of the whole bench.
void check_graphed(const std::string& source, const proto::Scene* scene) {
  const std::size_t first = source.find('.');
  if (first == std::string::npos || source.starts_with("scene."))
    throw Refusal(say::graphed_malformed(source));
  const std::size_t last = source.rfind('.');
  const std::string key = source.substr(last + 1);
  const proto::Piece* piece = first > 0 ? displayed_piece(scene, "graph", source.substr(0, first)) : nullptr;
  const auto keys = graphable_keys(first > 0 ? schema::piece_readings() : schema::bench_readings(), piece);
  const bool known = first == last
                         ? keys.contains(key) || (key.starts_with("strand") && keys.contains("tension_a"))
                         : first > 0 && schema::port_readings().contains(key);
  if (!known) throw Refusal(say::graphed_unknown(source, keys.size(), with_commas(keys)));
}

void check_match(const proto::Display& display) {
  const auto& points = display.match();
  if (points.empty()) return;
  if (points.size() < 2 || points.size() > most_match_points)
    throw Refusal(say::match_points(points.size(), most_match_points));
  for (int at = 0; at < points.size(); ++at) {
    const bool later = at == 0 ? points[at].x() >= 0 : points[at].x() > points[at - 1].x();
    if (!later || !std::isfinite(points[at].x()) || !std::isfinite(points[at].y()))
      throw Refusal(say::match_point_unsound(at + 1));
  }
}

void check_sliders(const proto::Display& display, const proto::Scene* scene) {
  if (display.vary_size() > most_sliders)
    throw Refusal(say::too_many_shown("vary", display.vary_size(), most_sliders));
  for (const proto::Slider& slider : display.vary()) {
    const std::size_t longest = std::max(count_characters(slider.label()), count_characters(slider.unit()));
    if (slider.label().empty() || longest > most_label_characters)
      throw Refusal(say::slider_unlabelled(most_label_characters));
    try {
      const double range = slider.most() - slider.least();
      if (!(std::isfinite(range) && range > 0 && slider.step() >= 0 && slider.step() <= range * (1 + 1e-9)))
        throw Refusal(say::slider_range_unsound());
      if (slider.sets().empty() || slider.sets_size() > most_targets)
        throw Refusal(say::slider_targets(most_targets));
      for (const proto::Slider::Target& target : slider.sets()) {
        if (!std::isfinite(target.times() + target.plus()) || (target.has_times() && target.times() == 0))
          throw Refusal(say::slider_factor_unsound());
      }
      if (scene) check_targets(slider, *scene);
    } catch (const Refusal& refusal) {
      throw Refusal(say::in_slider(slider.label(), refusal.phrase()));
    }
  }
}

void check_suggestion(const proto::Interval& interval) {
  if (!(interval.from() >= 0 && interval.to() > interval.from() && std::isfinite(interval.to())))
    throw Refusal(say::suggestion_unsound());
}

}  // namespace

void check_targets(const proto::Slider& slider, const proto::Scene& scene) {
  const std::set<std::string> hidden = bound_by(scene.rules().hidden(), scene);
  for (const proto::Slider::Target& target : slider.sets()) {
    const RuleName set(NamedValue(scene, target.value()).rule());
    const auto hides_it = [&](const std::string& text) {
      const RuleName rule(text);
      return (rule.piece == set.piece || (rule.piece == "*" && !set.of_scene())) &&
             is_within(set.path, rule.path);
    };
    if (std::ranges::any_of(hidden, hides_it) ||
        std::ranges::count(scene.unknowns(), target.value(), &proto::Unknown::value) > 0)
      throw Refusal(say::slider_sets_hidden(target.value()));
  }
}

void check_display(const proto::Plan& plan, int place) {
  const proto::Display& display = plan.steps(place).display();
  const proto::Scene* scene = scene_of_step(plan, place);
  if (display.graph_size() > most_graphed)
    throw Refusal(say::too_many_graphed(display.graph_size(), most_graphed));
  if (display.graph().empty() && (display.stacked() || !display.match().empty()))
    throw Refusal(say::display_without_graph());
  for (const std::string& source : display.graph()) check_graphed(source, scene);
  if (display.readings_size() > most_readings)
    throw Refusal(say::too_many_shown("readings", display.readings_size(), most_readings));
  for (const std::string& source : display.readings()) check_graphed(source, scene);
  check_match(display);
  check_sliders(display, scene);
  if (display.has_suggest()) check_suggestion(display.suggest());
  for (const std::string& name : display.show()) {
    if (std::ranges::count(show_switches, name) == 0)
      throw Refusal(say::no_such_switch(name, with_commas(show_switches)));
  }
  if (display.graph_size() < 2 && std::ranges::count(display.show(), "against") > 0)
    throw Refusal(say::against_nothing());
  if (!display.select().empty()) displayed_piece(scene, "select", display.select());
  if (!display.follow().empty()) displayed_piece(scene, "follow", display.follow());
}

}  // namespace ropelab
