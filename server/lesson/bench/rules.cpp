#include "server/lesson/bench/rules.hpp"

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/editor.hpp"
#include "edit/ropes.hpp"
#include "say/commands.hpp"
#include "say/edits.hpp"
#include "say/rules.hpp"
#include "say/uncertainty.hpp"
#include "scene/goals.hpp"
#include "scene/rule_names.hpp"
#include "server/lesson/bench/secrets.hpp"

namespace ropelab {
namespace {

using proto::Command;
using proto::Edit;
using proto::Rules;

// Each completes "In this scene you can't ...", in the order of Rules.Tool.
constexpr auto tool_words =
    std::to_array<Phrase (*)()>({nullptr, say::to_pull_ropes, say::to_pull_parts, say::to_move_things,
                                 say::to_cut, say::to_change_ropes, say::to_use_hooks, say::to_use_tray,
                                 say::to_change_values, say::to_undo_or_redo, say::to_play_or_pause});
static_assert(tool_words.size() == Rules::Tool_ARRAYSIZE);

bool is_value(const RuleName& name) {
  if (!name.of_scene()) return !name.piece.empty() && schema::is_field(proto::Piece::descriptor(), name.path);
  // Of the scene, the same settings can be locked as hidden.
  const schema::Field* field = schema::find_field(proto::Scene::descriptor(), name.path);
  return field && schema::facts_of(*field).secret();
}

// Whether changing that field, or with no path the whole piece, would change one of those named.
bool touches(const std::set<std::string>& names, const std::string& id, const std::string& path) {
  return std::ranges::any_of(names, [&](const std::string& text) {
    const RuleName name(text);
    const bool its = name.piece == id || (name.piece == "*" && id != "scene");
    return its && (is_within(path, name.path) || (!path.empty() && is_within(name.path, path)));
  });
}

bool is_withheld(const proto::Scene& scene, Rules::Tool tool) {
  return std::ranges::count(scene.rules().withheld(), tool) > 0;
}

bool sets_only_goals(proto::ChangeSettings settings) {
  const bool has_goals = settings.has_goals();
  settings.clear_goals();
  return has_goals && settings.ByteSizeLong() == 0;
}

// The editor checks what a change leads to. This refuses one that is aimed at a locked value whatever it
// leads to, or else trying a hidden value would tell whether it is the right one.
class Referee {
 public:
  explicit Referee(const proto::Scene& scene) : scene_(scene) {}

  void check(const Command& command) const {
    switch (command.action_case()) {
      case Command::kPlay:
      case Command::kPause:
      case Command::kSingleStep:
      case Command::kSetSpeed:
      case Command::kStill:
        return need(Rules::RUN);
      case Command::kGrab:
        for (const std::string& id : command.grab().along()) need(Rules::MOVE, id, "at");
        if (command.grab().carry()) return need(Rules::MOVE, command.grab().piece(), "at");
        return need(is_rope(command.grab().piece()) ? Rules::PULL_ROPES : Rules::PULL_PARTS);
      case Command::kCut:
        return need(Rules::KNIFE);
      case Command::kHook:
      case Command::kUnhook:
        return need(Rules::HOOKS);
      case Command::kRemove:
        return need(Rules::TRAY, command.remove().piece());
      case Command::kUndo:
      case Command::kRedo:
        return need(Rules::UNDO);
      case Command::kEdit:
        return check(command.edit());
      default:
        return;
    }
  }

 private:
  void check(const Edit& edit) const {
    switch (edit.edit_case()) {
      case Edit::kPlace:
      case Edit::kDuplicate:
        return need(Rules::TRAY);
      case Edit::kRemove:
        for (const std::string& id : edit.remove().pieces()) need(Rules::TRAY, id);
        return;
      case Edit::kMove:
        if (edit.move().has_angle_deg()) need(Rules::MOVE, edit.move().piece(), "angle_deg");
        if (edit.move().has_to() || edit.move().snap()) need(Rules::MOVE, edit.move().piece(), "at");
        return;
      case Edit::kMoveTogether:
        for (const std::string& id : edit.move_together().pieces()) {
          need(Rules::MOVE, id, "at");
          if (edit.move_together().turn_deg() != 0) need(Rules::MOVE, id, "angle_deg");
        }
        return;
      case Edit::kPaste:
        need(Rules::TRAY);
        if (pasted_scene(edit.paste()).has_rules()) throw Refusal(say::rules_are_the_teachers());
        return;
      case Edit::kChange:
        for (const std::string& path : edit.change().fields()) {
          const bool moves = is_within(path, "at") || path == "angle_deg";
          need(moves ? Rules::MOVE : Rules::VALUES, edit.change().piece().id(), path);
        }
        return;
      case Edit::kSeveral:
        for (const Edit& each : edit.several().edits()) check(each);
        return;
      case Edit::kDrawRope:
        return need(Rules::ROPES);
      case Edit::kSetLength:
        return need(Rules::ROPES, edit.set_length().rope(), ropelab::edit::length_path);
      case Edit::kSetTurns:
        return need(Rules::ROPES, edit.set_turns().rope(), ropelab::edit::wraps_path);
      case Edit::kConnect:
        return need(Rules::HOOKS, RuleName(edit.connect().a()).piece, "at");
      case Edit::kPin:
        need(Rules::HOOKS, edit.pin().a(), "points");
        return edit.pin().b().empty() ? need(Rules::TRAY) : need(Rules::HOOKS, edit.pin().b(), "points");
      case Edit::kDisconnect:
        return need(Rules::HOOKS);
      case Edit::kSettings:
        if (edit.settings().has_uncertainty()) throw Refusal(say::uncertainty_is_the_teachers());
        if (edit.settings().has_goals()) need_to_make_puzzles();
        if (sets_only_goals(edit.settings())) return;
        if (edit.settings().has_rules()) throw Refusal(say::rules_are_the_teachers());
        if (edit.settings().has_gravity() || edit.settings().has_view())
          need(Rules::VALUES, "scene", "gravity");
        if (edit.settings().has_hand_force()) need(Rules::VALUES, "scene", "hand_force");
        return need(Rules::VALUES);
      case Edit::kSurface:
        return need(Rules::VALUES, "scene", "surfaces");
      case Edit::EDIT_NOT_SET:
        return;
    }
  }

  // By the teacher's rules alone, so that a puzzle that is being tried can be built on again.
  void need_to_make_puzzles() const {
    if (has_given_goals(scene_)) throw Refusal(say::goals_are_the_teachers());
    for (const Rules::Tool tool : {Rules::TRAY, Rules::VALUES}) {
      if (is_withheld(scene_, tool)) throw Refusal(say::tool_withheld(tool_words.at(tool)));
    }
  }

  bool is_rope(const std::string& id) const {
    const auto found = std::ranges::find(scene_.equipment(), id, &proto::Piece::id);
    return found != scene_.equipment().end() && schema::is(*found, schema::Trait::CORD);
  }

  void need(Rules::Tool tool) const {
    if (!offers(scene_, tool)) throw Refusal(say::tool_withheld(tool_words.at(tool)));
  }

  void need(Rules::Tool tool, const std::string& id, const std::string& path = "") const {
    need(tool);
    if (touches(bound_by(scene_.rules().locked(), scene_), id, path) ||
        touches(hidden_in(scene_), id, path)) {
      const bool whole = path.empty() || path == "at";
      throw Refusal(say::value_locked(whole ? id : id + "." + path));
    }
  }

  const proto::Scene& scene_;
};

}  // namespace

void check_rules(const Rules& rules) {
  check_rule_count(rules);
  const auto is_well_formed = [](const std::string& name) {
    return RuleName(name).piece.size() <= limits::id_characters && !name.ends_with('.');
  };
  for (const std::string& name : rules.locked()) {
    if (!is_value(RuleName(name)) || !is_well_formed(name)) throw Refusal(say::lock_names_nothing(name));
  }
  for (const std::string& name : rules.hidden()) {
    const bool known = can_be_hidden(name) && (is_reading(name) || is_value(RuleName(name)));
    if (!known || !is_well_formed(name)) throw Refusal(say::hiding_names_nothing(name));
  }
}

bool offers(const proto::Scene& scene, Rules::Tool tool) {
  return !is_withheld(scene, tool) && (scene.making() != proto::Scene::TRYING || is_for_players(tool));
}

proto::Slips slips_in(const proto::Scene& scene) {
  proto::Slips slips;
  for (const bool hides : {true, false}) {
    for (const Slip& slip : slips_among(hides ? scene.rules().hidden() : scene.rules().locked(), scene)) {
      proto::Slips::Slip& told = *slips.add_slips();
      told.set_rule(slip.rule);
      told.set_hides(hides);
      told.mutable_meant()->Add(slip.meant.begin(), slip.meant.end());
    }
  }
  return slips;
}

void check_allowed(const Command& command, const proto::Scene& scene) { Referee(scene).check(command); }

}  // namespace ropelab
