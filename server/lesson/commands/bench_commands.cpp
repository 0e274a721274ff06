#include "server/lesson/commands/bench_commands.hpp"

#include "edit/sliders.hpp"
#include "say/benches.hpp"
#include "scene/accuracies.hpp"
#include "scene/rule_names.hpp"
#include "server/lesson/bench/changes.hpp"
#include "server/lesson/bench/rules.hpp"
#include "server/lesson/commands/requested_scene.hpp"
#include "server/lesson/state/own_values.hpp"

namespace ropelab {
namespace {

bool may_hook(const Request& r) {
  return r.seat.is_teacher() || offers(r.bench().scene(), proto::Rules::HOOKS);
}

void clear_snaps(proto::Edit& edit) {
  if (edit.has_place()) edit.mutable_place()->clear_snap();
  if (edit.has_move()) edit.mutable_move()->clear_snap();
  if (edit.has_several()) std::ranges::for_each(*edit.mutable_several()->mutable_edits(), clear_snaps);
}

// A new row may have waited while its bench changed, and the rules that it was read under have gone.
bool is_from_elsewhere(const Request& r, const std::string& source) {
  if (source.empty() || r.command.change_table().put_row().id() != 0) return false;
  return r.is_for_another_bench() || !has_source(r.bench().scene(), source);
}

// If so, nothing has been moved, and the scene can be exported in its author's own words.
bool is_as_authored(const proto::Snapshot& setup) try {
  return setup.pieces().empty() ||
         World(setup.scene()).capture().SerializeAsString() == setup.SerializeAsString();
} catch (const Refusal&) {
  return false;
}

proto::Scene scene_starting_at(const proto::Snapshot& setup) {
  return is_as_authored(setup) ? setup.scene() : scene_of(World(setup));
}

// A student's copy has no rules, so it must have nothing that they hide.
proto::Scene scene_to_paste(const Request& r) {
  const auto& pieces = r.command.export_scene().pieces();
  proto::Scene scene = scene_of(r.bench().simulation.world(), {pieces.begin(), pieces.end()});
  if (r.seat.is_teacher()) return scene;
  for (const std::string& name : scene.rules().hidden()) {
    if (!is_reading(name)) throw Refusal(say::copy_has_hidden_value(RuleName(name).piece));
  }
  if (!scene.surfaces().empty() && hidden_in(r.bench().scene()).contains("scene.surfaces"))
    throw Refusal(say::copy_has_hidden_value(scene.surfaces(0).a() == "floor" ? scene.surfaces(0).b()
                                                                              : scene.surfaces(0).a()));
  scene.clear_rules();
  return scene;
}

}  // namespace

void grab(Request& r) {
  r.bench().hands.grab(r.actor(), r.command.grab(), may_hook(r));
  r.bench().puzzle.note_grab(r.seat.id());
}

void cut(Request& r) {
  const auto& stroke = r.command.cut().stroke();
  if (cut_along(r.bench(), r.actor(), {stroke.begin(), stroke.end()}) > 0)
    r.bench().recorder.mark(proto::Mark::CUT);
}

void hook(Request& r) {
  act_by_hand(r.bench(), r.actor(), [&](World& world) { world.hook(r.command.hook()); });
}

void unhook(Request& r) {
  act_by_hand(r.bench(), r.actor(), [&](World& world) { world.unhook(r.command.unhook().connection()); });
}

void remove_piece(Request& r) {
  proto::Edit removal;
  removal.mutable_remove()->add_pieces(r.command.remove().piece());
  edit_bench(r.bench(), r.actor(), removal);
}

void apply_edit(Request& r) {
  proto::Edit edit = r.command.edit();
  if (!may_hook(r)) clear_snaps(edit);
  for (const std::string& made : edit_bench(r.bench(), r.actor(), edit)) r.answer.add_pieces(made);
}

void vary(Request& r) {
  const proto::Vary& wanted = r.command.vary();
  const std::uint32_t place = r.lesson.step_at(r.bench_id());
  const StepId id = r.lesson.id_of_step(place);
  if (id == 0 || (wanted.step() != 0 && wanted.step() != id)) throw Refusal(say::slider_gone());
  const proto::Step& step = r.lesson.plan.steps(static_cast<int>(place));
  if (std::cmp_greater_equal(wanted.slider(), step.display().vary_size())) throw Refusal(say::slider_gone());
  const proto::Slider& slider = step.display().vary(static_cast<int>(wanted.slider()));
  const proto::Edit edit = slider_edit(slider, wanted.value(), r.bench().editor.setup());
  reset_bench(r.bench());
  edit_bench(r.bench(), {r.seat.id()}, edit);  // The teacher offered it, so no lock binds it.
  if (step.play()) r.bench().simulation.play(true);
}

void load_scene(Request& r) {
  const proto::Scene scene = requested_scene(r.command.load_scene());
  check_scene(scene);
  load_setup(r.bench(), r.actor(), with_own_values(r.lesson, r.bench_id(), start_of(scene)));
  if (opens_running(r.command.load_scene())) r.bench().simulation.play(true);
}

proto::Scene exported_scene(Request& r) {
  const bool now = r.command.export_scene().as_it_is_now();
  proto::Scene scene = !r.command.export_scene().pieces().empty() ? scene_to_paste(r)
                       : now                                      ? scene_of(r.bench().simulation.world())
                             : scene_starting_at(r.bench().editor.setup());
  finish_puzzle(scene);
  drop_idle_uncertainty(scene);
  if (!r.seat.is_teacher() && !std::ranges::all_of(hidden_in(scene), is_reading))
    throw Refusal(say::export_has_hidden_values());
  try {
    const World opened(scene);
  } catch (const Refusal& refusal) {
    throw Refusal(say::export_would_not_open(refusal.phrase()));
  }
  return scene;
}

void export_scene(Request& r) { r.answer.set_file(print_scene(exported_scene(r))); }

void undo_change(Request& r) {
  if (!r.command.undo().students()) return undo(r.bench(), r.seat.id());
  if (!r.seat.is_teacher()) throw Refusal(say::undo_of_anothers_change());
  undo_students(r.bench(), r.seat.id());
}

void write_in_table(Request& r) {
  const Hidden hidden = r.seat.is_teacher() ? hidden_in(r.bench().scene()) : Hidden();
  const Secrets secrets = hidden.empty() ? Secrets() : Secrets(r.bench().simulation.snapshot(), hidden);
  const Writer writer{r.seat.is_teacher(), [&](const std::string& source) {
                        return secrets.are_told_by(source) || is_from_elsewhere(r, source);
                      }};
  r.answer.set_table_id(r.bench().table.change(r.command.change_table(), writer));
}

}  // namespace ropelab
