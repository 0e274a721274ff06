#include "scene/rule_names.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/ascii.hpp"
#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/files.hpp"
#include "schema/readings.hpp"

namespace ropelab {
namespace {

using proto::Piece;

bool same_letter(char a, char b) { return ascii_lower(a) == ascii_lower(b); }

bool starts_with_kind(const std::string& path) {
  const auto* field = Piece::descriptor()->FindFieldByName(path.substr(0, path.find('.')));
  return field && field->containing_oneof();
}

bool has(const Piece& piece, const std::string& path) {
  if (const auto topic = schema::topics_in_rules().find(path); topic != schema::topics_in_rules().end())
    return schema::reads(piece, topic->second);
  return !starts_with_kind(path) || is_within(path, schema::kind_name(piece));
}

bool is_about_any(const RuleName& name, const proto::Scene& scene) {
  return std::ranges::any_of(scene.equipment(),
                             [&](const Piece& piece) { return name.is_about(piece.id()); });
}

std::vector<std::string> matched_by(const RuleName& name, const proto::Scene& scene) {
  if (name.of_scene()) return {name.text()};
  std::vector<std::string> names;
  for (const Piece& piece : scene.equipment()) {
    if (!name.covers(piece)) continue;
    if (name.piece == "*") return {name.text()};
    names.push_back(RuleName(piece.id(), name.path).text());
  }
  return names;
}

// The slip may be in the piece, or in its kind. If no piece has that name, it may be in both.
std::vector<std::string> meant_by(const RuleName& slip, const proto::Scene& scene) {
  const bool piece_exists = is_about_any(slip, scene);
  const std::size_t dot = slip.path.find('.');
  const std::string field = dot == std::string::npos ? "" : slip.path.substr(dot);
  std::vector<std::string> names;
  for (const Piece& piece : scene.equipment()) {
    const auto add = [&](const std::string& path) {
      if (has(piece, path)) names.push_back(RuleName(piece.id(), path).text());
    };
    const bool named = slip.is_about(piece.id());
    const std::string own_field = schema::kind_name(piece) + field;
    if (starts_with_kind(slip.path) && (named || (!piece_exists && !field.empty()))) {
      if (schema::is_field(Piece::descriptor(), own_field)) add(own_field);
    } else if (named) {
      for (const auto& [word, topic] : schema::topics_in_rules()) {
        if (topic != schema::Topic::MOTION) add(word);
      }
    } else {
      add(slip.path);
    }
  }
  return names;
}

// The fewest letters to add, drop or change.
std::size_t letters_apart(const std::string& a, const std::string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t changed = diagonal + (same_letter(letter, b[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({changed, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

void add_once(const std::string& name, RuleList& list) {
  if (std::ranges::count(list, name) == 0) *list.Add() = name;
}

void drop_if(RuleList& list, const auto& unwanted) {
  list.erase(std::remove_if(list.begin(), list.end(), unwanted), list.end());
}

bool is_only_in(const std::string& rule, const proto::Scene& one, const proto::Scene& other) {
  const RuleName name(rule);
  return is_about_any(name, one) && !is_about_any(name, other);
}

// Calls `change` with the hidden names of both, and then with the locked ones.
void for_both_lists(const proto::Rules& given, proto::Scene& scene, const auto& change) {
  proto::Rules& rules = *scene.mutable_rules();
  change(given.hidden(), *rules.mutable_hidden());
  change(given.locked(), *rules.mutable_locked());
  if (rules.ByteSizeLong() == 0) scene.clear_rules();
}

}  // namespace

RuleName::RuleName(std::string its_piece, std::string its_path)
    : piece(std::move(its_piece)), path(std::move(its_path)) {}

RuleName::RuleName(std::string_view text) : piece(text.substr(0, text.find('.'))) {
  if (piece.size() < text.size()) path = ascii_lower(text.substr(piece.size() + 1));
  // A piece may be named "Scene".
  if (is_about("scene") && (path == "energy" || schema::is_field(proto::Scene::descriptor(), path)) &&
      !path.empty())
    piece = "scene";
}

bool RuleName::is_about(std::string_view id) const { return std::ranges::equal(piece, id, same_letter); }

bool RuleName::covers(const Piece& each) const {
  return (piece == "*" || is_about(each.id())) && has(each, path);
}

bool is_within(const std::string& path, const std::string& outer) {
  return outer.empty() || path == outer || path.starts_with(outer + ".");
}

std::set<std::string> bound_by(const RuleList& rules, const proto::Scene& scene) {
  std::set<std::string> bound;
  for (const std::string& rule : rules) {
    const RuleName name(rule);
    std::vector<std::string> names = matched_by(name, scene);
    if (names.empty()) names = meant_by(name, scene);
    if (name.piece == "*") names.push_back(name.text());
    bound.insert(names.begin(), names.end());
  }
  return bound;
}

std::vector<Slip> slips_among(const RuleList& rules, const proto::Scene& scene) {
  std::vector<Slip> slips;
  for (const std::string& rule : rules) {
    const RuleName name(rule);
    if (!matched_by(name, scene).empty() || std::ranges::count(slips, rule, &Slip::rule) > 0) continue;
    std::multimap<std::pair<bool, std::size_t>, std::string> ranked;
    for (const std::string& meant : meant_by(name, scene))
      ranked.emplace(std::pair(!name.is_about(RuleName(meant).piece), letters_apart(rule, meant)), meant);
    if (ranked.empty() && name.piece == "*") continue;  // It waits for a piece of its kind.
    Slip& slip = slips.emplace_back(Slip{rule});
    for (const auto& [rank, meant] : ranked) slip.meant.push_back(meant);
  }
  return slips;
}

void follow_pieces(const proto::Scene& before, proto::Scene& after, const Originals& originals) {
  for_both_lists(before.rules(), after, [&](const RuleList& old, RuleList& list) {
    drop_if(list, [&](const std::string& rule) { return is_only_in(rule, before, after); });
    const std::set<std::string> still_bound = bound_by(list, after);
    for (const std::string& text : bound_by(old, before)) {
      const RuleName name(text);
      if (!still_bound.contains(text) && is_about_any(name, after)) add_once(text, list);
      for (const auto& [copy, original] : originals) {
        if (original == name.piece && copy != original) add_once(RuleName(copy, name.path).text(), list);
      }
    }
  });
  if (after.rules().ByteSizeLong() > before.rules().ByteSizeLong()) check_rule_count(after.rules());
}

proto::Rules spelled_out(const proto::Scene& scene) {
  proto::Rules rules = scene.rules();
  for (RuleList* list : {rules.mutable_hidden(), rules.mutable_locked()}) {
    const std::set<std::string> names = bound_by(*list, scene);
    list->Assign(names.begin(), names.end());
  }
  return rules;
}

void add_rules(const proto::Rules& more, proto::Scene& scene) {
  for (const int tool : more.withheld()) {
    if (std::ranges::count(scene.rules().withheld(), tool) == 0)
      scene.mutable_rules()->mutable_withheld()->Add(tool);
  }
  for_both_lists(more, scene, [&](const RuleList& others, RuleList& list) {
    for (const std::string& rule : others) {
      const RuleName name(rule);
      if (name.piece == "*" || !matched_by(name, scene).empty()) add_once(rule, list);
    }
  });
}

void share_rules(const proto::Scene& bench, proto::Scene& setup) {
  const proto::Rules own = std::exchange(*setup.mutable_rules(), bench.rules());
  for_both_lists(own, setup, [&](const RuleList& old, RuleList& list) {
    drop_if(list, [&](const std::string& rule) { return is_only_in(rule, bench, setup); });
    for (const std::string& rule : old) {
      if (is_only_in(rule, setup, bench)) add_once(rule, list);
    }
  });
}

void check_rule_count(const proto::Rules& rules) {
  if (rules.locked_size() + rules.hidden_size() + rules.withheld_size() > limits::rules)
    throw Refusal(say::too_many_scene_rules(limits::rules));
}

}  // namespace ropelab
