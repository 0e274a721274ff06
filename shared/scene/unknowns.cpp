#include "scene/unknowns.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <random>
#include <set>

#include "base/refusal.hpp"
#include "say/uncertainty.hpp"
#include "scene/named_values.hpp"
#include "scene/rule_names.hpp"

namespace ropelab {
namespace {

constexpr int most_unknowns = 10;
constexpr int most_values_to_draw = 1'000'000;

// The value's own name or, for one half of a vector, the vector's. Empty if no rule can hide it.
std::string rule_that_hides(const NamedValue& value) {
  if (value.piece.empty() || value.of_pair()) return value.rule();
  if (!value.point.empty() || !value.wheel.empty()) return "";
  for (const std::string& path : {value.path, value.path.substr(0, value.path.rfind('.'))}) {
    if (schema::facts_of(*schema::find_field(proto::Piece::descriptor(), path)).secret())
      return RuleName(value.piece, path).text();
  }
  return "";
}

void check_range_of(const proto::Unknown& unknown) {
  const double range = unknown.most() - unknown.least();
  if (!(std::isfinite(range) && range > 0)) throw Refusal(say::unknown_range_unsound());
  const double steps = range / unknown.step();
  if (!(steps > 1 - 1e-9 && steps < most_values_to_draw))
    throw Refusal(say::unknown_step_unsound(most_values_to_draw));
}

double power_of(const proto::Solution& solution) { return solution.has_power() ? solution.power() : 1; }

// 0.1 + 2 * 0.1 is to be shown, and exported, as 0.3.
double without_dust(double value) {
  std::array<char, 32> text{};
  const auto end = std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific, 11).ptr;
  std::from_chars(text.data(), end, value);
  return value;
}

}  // namespace

const proto::Unknown* find_unknown(const proto::Scene& scene, const std::string& name) {
  const auto found = std::ranges::find(scene.unknowns(), name, &proto::Unknown::value);
  return found == scene.unknowns().end() ? nullptr : &*found;
}

std::optional<double> value_of_unknown(const proto::Scene& scene, const std::string& name) try {
  return find_unknown(scene, name) ? std::optional(NamedValue(scene, name).in(scene)) : std::nullopt;
} catch (const Refusal&) {
  return std::nullopt;
}

void check_unknowns(const proto::Scene& scene) {
  if (scene.unknowns_size() > most_unknowns) throw Refusal(say::too_many_unknowns(most_unknowns));
  std::set<std::array<std::string, 3>> named;
  for (const proto::Unknown& unknown : scene.unknowns()) try {
      const NamedValue value(scene, unknown.value());
      const auto [first, second] = std::minmax(value.piece, value.other);
      if (!named.insert({first, second, value.path}).second) throw Refusal(say::unknown_twice());
      if (rule_that_hides(value).empty()) throw Refusal(say::unknown_in_sight());
      check_range_of(unknown);
    } catch (const Refusal& refusal) {
      throw Refusal(say::in_unknown(unknown.value(), refusal.phrase()));
    }
}

void hide_unknowns(proto::Scene& scene) {
  proto::Rules rules;
  for (const proto::Unknown& unknown : scene.unknowns())
    rules.add_hidden(rule_that_hides(NamedValue(scene, unknown.value())));
  if (!rules.hidden().empty()) add_rules(rules, scene);
}

std::uint64_t count_values(const proto::Unknown& unknown) {
  const double steps = (unknown.most() - unknown.least()) / unknown.step() + 1e-9;
  // An imported lesson may hold anything.
  return steps >= 1 && steps <= most_values_to_draw ? 1 + static_cast<std::uint64_t>(steps) : 1;
}

double value_at(const proto::Unknown& unknown, std::uint64_t steps) {
  return std::min(without_dust(unknown.least() + static_cast<double>(steps) * unknown.step()),
                  unknown.most());
}

// The first places of a Fisher-Yates shuffle. The standard fixes this generator's output, but not that of
// std::shuffle, and a stored lesson must draw the same on any server.
double drawn_value(const proto::Unknown& unknown, std::uint64_t seed, std::uint32_t group) {
  std::vector<std::uint64_t> words = {seed, seed >> 32};
  for (const unsigned char letter : unknown.value()) words.push_back(letter);
  std::seed_seq seeds(words.begin(), words.end());
  std::mt19937_64 random(seeds);
  const std::uint64_t count = count_values(unknown);
  const std::uint64_t wanted = (group - 1) % count;
  std::map<std::uint64_t, std::uint64_t> order;
  const auto at = [&](std::uint64_t place) -> auto& { return order.try_emplace(place, place).first->second; };
  for (std::uint64_t place = 0; place <= wanted; ++place)
    std::swap(at(place), at(place + random() % (count - place)));
  return value_at(unknown, at(wanted));
}

const proto::Step* step_with_unknown(const proto::Plan& plan, int place, const std::string& unknown) {
  for (int at = place; at >= 0; --at) {
    const proto::Step& step = plan.steps(at);
    if (find_unknown(step.scene(), unknown)) return &step;
    // Another scene has taken its place on the benches that the question is about.
    if (step.has_scene() && (at == place || step.setting() == proto::Step::GROUPS)) break;
  }
  return nullptr;
}

void check_solution_follows(const proto::Solution& solution, const proto::Scene& scene) {
  const std::optional<double> own = value_of_unknown(scene, solution.unknown());
  if (!own) throw Refusal(say::solution_of_no_unknown(solution.unknown()));
  const proto::Unknown& unknown = *find_unknown(scene, solution.unknown());
  const double power = power_of(solution);
  bool sound = solution.number() != 0 && power != 0 && std::isfinite(power);
  for (const double end : {unknown.least(), unknown.most()})
    sound &= std::isfinite(number_at_ratio(solution, end / *own)) && (power == 1 || end / *own > 0);
  if (!sound) throw Refusal(say::solution_cannot_scale(solution.unknown()));
}

double number_at_ratio(const proto::Solution& solution, double ratio) {
  return without_dust(solution.number() * std::pow(ratio, power_of(solution)));
}

double ratio_at_number(const proto::Solution& solution, double number) {
  return std::pow(number / solution.number(), 1 / power_of(solution));
}

proto::Solution with_number(proto::Solution solution, double number) {
  if (number != solution.number())
    solution.set_tolerance(solution.tolerance() * std::abs(number / solution.number()));
  solution.set_number(number);
  return solution;
}

}  // namespace ropelab
