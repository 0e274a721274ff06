// What the names in a scene's rules stand for. Letter case does not matter. A rule that matches nothing in
// the scene is a slip, and binds all that it could have meant.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "proto/scene.pb.h"

namespace ropelab {

using RuleList = google::protobuf::RepeatedPtrField<std::string>;
using Originals = std::map<std::string, std::string>;  // Of copies and offcuts, by their own ids.

struct RuleName {
  explicit RuleName(std::string_view text);
  RuleName(std::string its_piece, std::string its_path);

  std::string text() const { return path.empty() ? piece : piece + "." + path; }
  bool of_scene() const { return piece == "scene"; }
  bool is_about(std::string_view id) const;  // By name, and so not by "*".
  bool covers(const proto::Piece& each) const;

  std::string piece;  // An id, "*" or "scene".
  std::string path;   // In lower case. Empty for the whole piece.
};

// Whether that path is `outer`, or leads to a field below it.
bool is_within(const std::string& path, const std::string& outer);

// Each name as the scene spells it, and in place of a slip, all that it could have meant.
std::set<std::string> bound_by(const RuleList& rules, const proto::Scene& scene);

struct Slip {
  std::string rule;
  std::vector<std::string> meant;  // The likeliest first.
};
std::vector<Slip> slips_among(const RuleList& rules, const proto::Scene& scene);

// Keeps rules with their pieces through a change: those of a removed piece go, a copy gets its original's,
// and what a slip bound stays bound even if a new piece now matches it.
void follow_pieces(const proto::Scene& before, proto::Scene& after, const Originals& originals = {});

proto::Rules spelled_out(const proto::Scene& scene);  // Its rules, with both lists as bound_by() gives them.

// Adds rules that were spelled out for another scene, as far as they are about anything in this one.
void add_rules(const proto::Rules& more, proto::Scene& scene);

// Gives a set-up its bench's rules. Each keeps to itself those about pieces that the other lacks.
void share_rules(const proto::Scene& bench, proto::Scene& setup);

void check_rule_count(const proto::Rules& rules);

}  // namespace ropelab
