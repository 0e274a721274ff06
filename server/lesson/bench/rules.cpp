#include "server/lesson/bench/rules.hpp"

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "scene/text.hpp"
#include "server/lesson/bench/secrets.hpp"

namespace ropelab {
namespace {

using proto::Command;
using proto::Edit;
using proto::Rules;

// Each completes "In this scene you can't ...", in the order of Rules.Tool.
constexpr auto tool_words = std::to_array<const char*>(
    {"", "pull ropes", "pull anything but a rope", "move things", "cut", "draw or change ropes",
     "hook or unhook things", "add or remove things", "change values", "undo or redo", "play or pause"});
static_assert(tool_words.size() == Rules::Tool_ARRAYSIZE);

std::string head(const std::string& name) { return name.substr(0, name.find('.')); }
std::string tail(const std::string& name) {
  return name.substr(std::min(head(name).size() + 1, name.size()));
}

bool is_within(const std::string& path, const std::string& outer) {
  return outer.empty() || path == outer || path.starts_with(outer + ".");
}

bool is_field(const google::protobuf::Descriptor* message, const std::string& path) {
  if (path.empty()) return true;
  const auto* field = message ? message->FindFieldByName(head(path)) : nullptr;
  return field && is_field(field->message_type(), tail(path));
}

bool is_value(const std::string& name) {
  if (head(name) != "scene") return !head(name).empty() && is_field(proto::Piece::descriptor(), tail(name));
  return name == "scene.gravity" || name == "scene.hand_force" || name == "scene.surfaces";
}

// Whether changing that field, or with no path the whole piece, would change one of those named.
template <typename Names>
bool touches(const Names& names, const std::string& id, const std::string& path) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    const bool its = head(name) == id || (head(name) == "*" && id != "scene");
    return its && (is_within(path, tail(name)) || (!path.empty() && is_within(tail(name), path)));
  });
}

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
      case Command::kExportScene:
        if (std::ranges::all_of(scene_.rules().hidden(), is_reading)) return;
        throw Refusal("This scene has hidden values, so only the teacher can export it.");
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
      case Edit::kChange:
        for (const std::string& path : edit.change().fields()) {
          const bool moves = head(path) == "at" || path == "angle_deg";
          need(moves ? Rules::MOVE : Rules::VALUES, edit.change().piece().id(), path);
        }
        return;
      case Edit::kDrawRope:
        return need(Rules::ROPES);
      case Edit::kSetLength:
        return need(Rules::ROPES, edit.set_length().rope(), "rope.length");
      case Edit::kSetTurns:
        return need(Rules::ROPES, edit.set_turns().rope(), "rope.around");
      case Edit::kConnect:
        return need(Rules::HOOKS, head(edit.connect().a()), "at");
      case Edit::kDisconnect:
        return need(Rules::HOOKS);
      case Edit::kSettings:
        if (edit.settings().has_rules()) throw Refusal("Only the teacher can change the rules.");
        if (edit.settings().has_gravity()) need(Rules::VALUES, "scene", "gravity");
        if (edit.settings().has_hand_force()) need(Rules::VALUES, "scene", "hand_force");
        return need(Rules::VALUES);
      case Edit::kSurface:
        return need(Rules::VALUES, "scene", "surfaces");
      case Edit::EDIT_NOT_SET:
        return;
    }
  }

  bool is_rope(const std::string& id) const {
    const auto found = std::ranges::find(scene_.equipment(), id, &proto::Piece::id);
    return found != scene_.equipment().end() && found->has_rope();
  }

  void need(Rules::Tool tool) const {
    if (!offers(scene_, tool))
      throw Refusal("In this scene you can't " + std::string(tool_words.at(tool)) + ".");
  }

  void need(Rules::Tool tool, const std::string& id, const std::string& path = "") const {
    need(tool);
    if (touches(scene_.rules().locked(), id, path) || touches(scene_.rules().hidden(), id, path)) {
      const bool whole = path.empty() || path == "at";
      throw Refusal("The teacher has locked " + in_quotes(whole ? id : id + "." + path) + ".");
    }
  }

  const proto::Scene& scene_;
};

// The page fills a column from "ID.set.FIELD" or from ".gravity".
bool is_filled_from(const proto::Column& column, const std::string& hidden) {
  const std::string& source = column.source();
  if (head(hidden) == "scene") return source == "." + tail(hidden);
  const bool its = head(hidden) == "*" || head(hidden) == head(source);
  return its && is_within(tail(source), "set." + tail(tail(hidden)));
}

}  // namespace

void check_rules(const Rules& rules) {
  if (rules.locked_size() + rules.hidden_size() + rules.withheld_size() > limits::rules) {
    throw Refusal("rules: the limit is " + std::to_string(limits::rules) + " of them");
  }
  const auto check = [](const char* list, const std::string& name, bool known, const char* cause) {
    if (known && head(name).size() <= limits::id_characters && !name.ends_with('.')) return;
    throw Refusal("rules." + std::string(list) + ": " + in_quotes(name) + " is no " + cause);
  };
  for (const std::string& name : rules.locked()) check("locked", name, is_value(name), "piece or value");
  for (const std::string& name : rules.hidden()) {
    check("hidden", name, can_be_hidden(name) && (is_reading(name) || is_value(name)),
          "value or reading that can be hidden");
  }
}

bool offers(const proto::Scene& scene, Rules::Tool tool) {
  return std::ranges::count(scene.rules().withheld(), tool) == 0;
}

void check_secrecy(const Command& command, const proto::Scene& scene, const proto::DataTable& table) {
  for (const std::string& name : scene.rules().hidden()) {
    if (is_reading(name)) continue;
    if (std::ranges::count(command.edit().duplicate().pieces(), head(name)) > 0) {
      throw Refusal(in_quotes(head(name)) + " has a hidden value, which a copy would show.");
    }
    for (const proto::Cell& cell : command.change_table().put_row().cells()) {
      const auto column = std::ranges::find(table.columns(), cell.column(), &proto::Column::id);
      if (column != table.columns().end() && cell.has_number() && is_filled_from(*column, name)) {
        throw Refusal("The column " + in_quotes(column->label()) + " would show a hidden value.");
      }
    }
  }
}

void check_allowed(const Command& command, const proto::Scene& scene) { Referee(scene).check(command); }

}  // namespace ropelab
