#include "server/lesson/commands/bench_commands.hpp"

#include "server/lesson/bench/rules.hpp"
#include "server/lesson/commands/requested_scene.hpp"

namespace ropelab {
namespace {

bool may_hook(const Request& r) {
  return r.seat.is_teacher() || offers(r.bench().scene(), proto::Rules::HOOKS);
}

// A new row may have waited while its bench changed, and the rules that it was read under have gone.
bool is_from_elsewhere(const Request& r, const std::string& source) {
  if (source.empty() || r.command.change_table().put_row().id() != 0) return false;
  return r.is_for_another_bench() || !has_source(r.bench().scene(), source);
}

}  // namespace

void grab(Request& r) { r.bench().grab(r.actor(), r.command.grab(), may_hook(r)); }

void cut(Request& r) {
  const auto& stroke = r.command.cut().stroke();
  if (r.bench().cut(r.actor(), {stroke.begin(), stroke.end()}) > 0)
    r.station().recorder.mark(proto::Mark::CUT);
}

void hook(Request& r) {
  r.bench().act(r.actor(), [&](World& world) { world.hook(r.command.hook()); });
}

void unhook(Request& r) {
  r.bench().act(r.actor(), [&](World& world) { world.unhook(r.command.unhook().connection()); });
}

void remove_piece(Request& r) {
  proto::Edit removal;
  removal.mutable_remove()->add_pieces(r.command.remove().piece());
  r.bench().edit(r.actor(), removal);
}

void apply_edit(Request& r) {
  proto::Edit edit = r.command.edit();
  if (edit.has_place() && !may_hook(r)) edit.mutable_place()->clear_snap();
  if (edit.has_move() && !may_hook(r)) edit.mutable_move()->clear_snap();
  for (const std::string& made : r.bench().edit(r.actor(), edit)) r.answer.add_pieces(made);
}

void load_scene(Request& r) {
  const proto::Scene scene = requested_scene(r.command.load_scene());
  Bench::check(scene);
  r.bench().load(r.actor(), start_of(scene));
}

void export_scene(Request& r) {
  const bool now = r.command.export_scene().as_it_is_now();
  const proto::Scene scene = now ? r.bench().current_scene() : r.bench().setup_scene();
  if (!r.seat.is_teacher() && !std::ranges::all_of(hidden_in(scene), is_reading))
    throw Refusal("This scene has hidden values, so only the teacher can export it.");
  try {
    const World opened(scene);
  } catch (const Refusal& refusal) {
    throw Refusal(std::string("A scene file of this bench would not open, so none was made: ") +
                  refusal.what());
  }
  r.answer.set_file(print_scene(scene));
}

void undo_change(Request& r) {
  if (!r.command.undo().students()) return r.bench().undo(r.seat.id());
  if (!r.seat.is_teacher()) throw Refusal("Only the teacher can put back somebody else's change.");
  r.bench().undo_students(r.seat.id());
}

void write_in_table(Request& r) {
  const Hidden hidden = r.seat.is_teacher() ? hidden_in(r.bench().scene()) : Hidden();
  const Secrets secrets = hidden.empty() ? Secrets() : Secrets(r.bench().snapshot(), hidden);
  const Writer writer{r.seat.is_teacher(), [&](const std::string& source) {
                        return secrets.are_told_by(source) || is_from_elsewhere(r, source);
                      }};
  r.answer.set_table_id(r.station().table.change(r.command.change_table(), writer));
}

}  // namespace ropelab
