#include "server/lesson/commands/bench_commands.hpp"

#include "server/lesson/bench/rules.hpp"
#include "server/lesson/commands/requested_scene.hpp"

namespace ropelab {
namespace {

bool may_hook(const Request& r) {
  return r.seat.is_teacher() || offers(r.bench().scene(), proto::Rules::HOOKS);
}

}  // namespace

void grab(Request& r) { r.bench().grab(r.seat.id(), r.command.grab(), may_hook(r)); }

void cut(Request& r) {
  const auto& stroke = r.command.cut().stroke();
  int cuts = 0;
  r.bench().act(r.seat.id(), [&](World& world) { cuts = world.cut({stroke.begin(), stroke.end()}); });
  if (cuts > 0) r.station().recorder.mark(proto::Mark::CUT);
}

void hook(Request& r) {
  r.bench().act(r.seat.id(), [&](World& world) { world.hook(r.command.hook()); });
}

void unhook(Request& r) {
  r.bench().act(r.seat.id(), [&](World& world) { world.unhook(r.command.unhook().connection()); });
}

void remove_piece(Request& r) {
  proto::Edit removal;
  removal.mutable_remove()->add_pieces(r.command.remove().piece());
  r.bench().edit(r.seat.id(), removal);
}

void apply_edit(Request& r) {
  proto::Edit edit = r.command.edit();
  if (edit.has_place() && !may_hook(r)) edit.mutable_place()->clear_snap();
  if (edit.has_move() && !may_hook(r)) edit.mutable_move()->clear_snap();
  for (const std::string& made : r.bench().edit(r.seat.id(), edit)) r.answer.add_pieces(made);
}

void load_scene(Request& r) {
  const proto::Scene scene = requested_scene(r.command.load_scene());
  Bench::check(scene);
  r.bench().load(r.seat.id(), start_of(scene));
}

void export_scene(Request& r) {
  const bool now = r.command.export_scene().as_it_is_now();
  r.answer.set_file(print_scene(now ? r.bench().current_scene() : r.bench().setup_scene()));
}

}  // namespace ropelab
