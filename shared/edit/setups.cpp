#include "edit/setups.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "edit/editor.hpp"
#include "edit/edits.hpp"
#include "edit/locks.hpp"
#include "edit/patch.hpp"
#include "edit/refitting.hpp"
#include "edit/ropes.hpp"
#include "scene/rule_names.hpp"

namespace ropelab::edit {
namespace {

// These mean the same wherever the pieces are, so the set-up takes them as they were typed.
bool is_typed(const proto::Edit& edit) {
  if (edit.has_several()) return std::ranges::all_of(edit.several().edits(), is_typed);
  return edit.has_change() || edit.has_set_length() || edit.has_set_turns() || edit.has_settings() ||
         edit.has_surface() || edit.has_remove() || (edit.has_move() && !edit.move().has_to());
}

// What stood on those pieces in the set-up goes with them, wherever the run has taken it.
void bring_riders(const Draft& setup, const Ids& moved, Draft& changed) {
  std::vector<Part> riders = reseated(setup, changed);
  std::erase_if(riders, [&](const Part& part) { return moved.contains(part.id()); });
  if (riders.empty()) return;
  Ids ids;
  for (const Part& part : riders) ids.insert(part.id());
  const Slack slack = lift(changed, changed.flexibles_on(ids));
  for (const Part& part : riders) changed.at(part.id()) = part;
  lay(changed, slack);
}

// Without what only rode on the pieces that it moves.
Ids built_by(const proto::Edit& edit, const Ids& touched) {
  if (touched.empty()) return {};
  if (edit.has_move()) return {edit.move().piece()};
  const auto& together = edit.move_together().pieces();
  return together.empty() ? touched : Ids(together.begin(), together.end());
}

}  // namespace

bool has_left(const Draft& bench, const Draft& setup) {
  return bench.step > 0 || !Patch(setup, bench).empty();
}

Draft with_mechanisms(const Draft& setup, const Draft& bench, const Ids& pieces, bool keep_locked) {
  proto::Snapshot stilled = bench.snapshot();
  still(stilled);
  const Ids ids = mechanisms_in_both(setup, bench, pieces);
  Draft changed = setup;
  transplant(Draft(stilled), ids, changed);
  if (keep_locked) put_locked_back(setup, changed);
  give_start_motion(changed, ids);
  take_rules(bench, changed);
  settle(changed);
  bring_riders(setup, ids, changed);
  return changed;
}

Draft edited_setup(const Draft& setup, const proto::Edit& edit, const Draft& bench, const Ids& touched,
                   bool keep_locked) {
  // What is unhooked after it has run off the bench must not start from there.
  const bool far_off = edit.has_disconnect() && !all_on_bench(bench, touched);
  if (!is_typed(edit) && !far_off) return with_mechanisms(setup, bench, built_by(edit, touched), keep_locked);
  Draft edited = setup;
  try {
    Names unused;
    apply_edit(edited, edit, unused);
  } catch (const Refusal&) {
    edited =
        setup;  // It is about something that only the experiment made, such as the far part of a cut rope.
  }
  take_rules(bench, edited);
  return edited;
}

void take_rules(const Draft& bench, Draft& setup) {
  if (!bench.settings.has_rules() && !setup.settings.has_rules()) return;
  proto::Scene scene = setup.scene();
  share_rules(bench.scene(), scene);
  setup.set_rules(scene.rules());
}

}  // namespace ropelab::edit
