#include "edit/edits.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/ascii.hpp"
#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/goals.hpp"
#include "edit/refitting.hpp"
#include "edit/uncertainty.hpp"
#include "equipment/edges.hpp"
#include "say/edits.hpp"
#include "schema/pairs.hpp"

namespace ropelab::edit {
namespace {

std::string stem_of(const std::string& id) { return id.substr(0, id.find_last_not_of("0123456789") + 1); }

void remove(Draft& bench, const proto::RemovePieces& edit) {
  if (edit.pieces().empty()) throw Refusal(say::nothing_to_remove());
  World world(bench.snapshot());
  for (const std::string& id : Ids(edit.pieces().begin(), edit.pieces().end())) world.remove(id);
  clear_up_pins(std::exchange(bench, Draft(world.capture())), bench);
}

void disconnect(Draft& bench, const std::string& port_or_piece) {
  World world(bench.snapshot());
  bool any = false;
  for (const proto::Connection& c : bench.connections) {
    if (c.a() != port_or_piece && c.b() != port_or_piece && !touches(c, port_or_piece)) continue;
    world.unhook(c);
    any = true;
  }
  if (!any) throw Refusal(say::nothing_connected(port_or_piece));
  clear_up_pins(std::exchange(bench, Draft(world.capture())), bench);
}

void set_view(Draft& bench, proto::Scene::View view) {
  const bool had_floor = engine::has_floor_edge(bench.settings);
  bench.settings.set_view(view);
  if (had_floor || !engine::has_floor_edge(bench.settings)) return;
  for (const Part& part : bench.parts) {
    if (part.position().imag() < 0) throw Refusal(say::piece_under_floor(part.id()));
  }
}

void change_settings(Draft& bench, const proto::ChangeSettings& edit) {
  proto::Scene& settings = bench.settings;
  if (edit.has_gravity()) settings.set_gravity(edit.gravity());
  if (edit.has_hand_force()) settings.set_hand_force(edit.hand_force());
  if (edit.has_shape_passes()) settings.set_shape_passes(edit.shape_passes());
  if (edit.has_view()) set_view(bench, edit.view());
  if (edit.has_title()) settings.set_title(edit.title());
  if (edit.has_rules()) bench.set_rules(edit.rules());
  if (edit.has_goals()) set_goals(bench, edit.goals());
  if (edit.has_uncertainty()) set_uncertainty(bench, edit.uncertainty());
}

void set_surface(Draft& bench, const proto::Surface& surface) {
  std::erase_if(bench.surfaces, [&](const proto::Surface& old) { return schema::same_pair(old, surface); });
  bench.surfaces.push_back(surface);
}

// What makes pieces, or binds other people, has checks of its own that look at one edit alone.
bool can_go_with_others(const proto::Edit& edit) {
  if (!edit.has_settings())
    return edit.has_change() || edit.has_move() || edit.has_move_together() || edit.has_set_length() ||
           edit.has_set_turns() || edit.has_surface();
  proto::ChangeSettings rest = edit.settings();
  rest.clear_gravity();
  rest.clear_hand_force();
  return rest.ByteSizeLong() == 0;
}

void apply_several(Draft& bench, const proto::SeveralEdits& several, Names& names) {
  constexpr int most_edits = 100;  // Each builds the whole bench.
  if (several.edits().empty() || several.edits_size() > most_edits)
    throw Refusal(say::several_edits_count(most_edits, several.edits_size()));
  if (!std::ranges::all_of(several.edits(), can_go_with_others)) throw Refusal(say::several_edits_kind());
  for (const proto::Edit& each : several.edits()) apply_edit(bench, each, names);
}

void dispatch(Draft& bench, const proto::Edit& edit, Names& names) {
  switch (edit.edit_case()) {
    case proto::Edit::kPlace:
      return place(bench, edit.place(), names);
    case proto::Edit::kMove:
      return move(bench, edit.move());
    case proto::Edit::kMoveTogether:
      return move_together(bench, edit.move_together());
    case proto::Edit::kPaste:
      return paste(bench, edit.paste(), names);
    case proto::Edit::kDuplicate:
      return duplicate(bench, edit.duplicate(), names);
    case proto::Edit::kRemove:
      return remove(bench, edit.remove());
    case proto::Edit::kChange:
      return change(bench, edit.change());
    case proto::Edit::kDrawRope:
      return draw_rope(bench, edit.draw_rope(), names);
    case proto::Edit::kSetLength:
      return set_length(bench, edit.set_length());
    case proto::Edit::kSetTurns:
      return set_turns(bench, edit.set_turns());
    case proto::Edit::kConnect:
      return connect(bench, edit.connect());
    case proto::Edit::kDisconnect:
      return disconnect(bench, edit.disconnect());
    case proto::Edit::kSettings:
      return change_settings(bench, edit.settings());
    case proto::Edit::kSurface:
      return set_surface(bench, edit.surface());
    case proto::Edit::kSeveral:
      return apply_several(bench, edit.several(), names);
    case proto::Edit::kPin:
      return pin(bench, edit.pin(), names);
    case proto::Edit::EDIT_NOT_SET:
      break;
  }
  throw Refusal(say::edit_unknown());
}

}  // namespace

void Names::take_note_of(const Draft& bench) {
  for (const Part& part : bench.parts) take_note_of(part.id());
  for (const RuleList* rules : {&bench.settings.rules().hidden(), &bench.settings.rules().locked()}) {
    for (const std::string& rule : *rules) take_note_of(RuleName(rule).piece);
  }
}

void Names::take_note_of(const std::string& id) {
  const std::string stem = ascii_lower(stem_of(id));
  const std::string digits = id.substr(stem.size());
  unsigned number = 0;
  if (digits.size() < 9) std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (number > 0) highest_[stem] = std::max(highest_[stem], number);
}

std::string Names::next_like(const std::string& id) {
  std::string stem = stem_of(id);
  if (stem.size() + 9 > limits::id_characters) stem = "piece";
  return stem + std::to_string(++highest_[ascii_lower(stem)]);
}

void apply_edit(Draft& bench, const proto::Edit& edit, Names& names) {
  names.take_note_of(bench);
  const proto::Scene before = bench.scene();
  dispatch(bench, edit, names);
  if (!edit.settings().has_rules()) follow_rules(before, bench);
  settle(bench);
}

void follow_rules(const proto::Scene& before, Draft& bench, const Originals& originals) {
  drop_lost_goals(bench);
  if (!before.has_rules()) return;
  proto::Scene after = bench.scene();
  follow_pieces(before, after, originals);
  bench.set_rules(after.rules());
}

}  // namespace ropelab::edit
