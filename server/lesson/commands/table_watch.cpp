#include "server/lesson/commands/table_watch.hpp"

#include "edit/fields.hpp"
#include "server/lesson/state/groups.hpp"

namespace ropelab {
namespace {

// A group's rows from earlier steps are its own measurements of another apparatus, which a later step may
// need. The demonstration's are the teacher's, who may have tried a later step first.
std::vector<BenchId> benches_to_watch(const Request& r) {
  if (!r.seat.is_teacher()) return {};
  switch (r.command.action_case()) {
    case proto::Command::kEdit:
    case proto::Command::kUndo:
    case proto::Command::kRedo:
    case proto::Command::kLoadScene:
      return {r.bench_id()};
    case proto::Command::kSendScene:
    case proto::Command::kStartAfresh:
    case proto::Command::kPutBenchesBack:
      return benches_in_use(r.lesson);
    case proto::Command::kGoToStep:
      return {demonstration_bench};
    default:
      return {};
  }
}

// The values that can be hidden, wherever the pieces are.
proto::Scene apparatus_of(proto::Scene scene) {
  scene.clear_rules();
  scene.clear_title();
  scene.clear_connections();
  for (proto::Piece& piece : *scene.mutable_equipment()) {
    piece.clear_at();
    piece.clear_angle_deg();
    piece.clear_rope();
  }
  return scene;
}

}  // namespace

TableWatch::TableWatch(const Request& request) {
  for (const BenchId id : benches_to_watch(request)) {
    Bench& bench = request.lesson.bench(id);
    if (bench.table.data().last_id() > 0)
      watched_.push_back({bench, bench.simulation.snapshot(), id != demonstration_bench});
  }
}

void TableWatch::follow() {
  for (const Before& before : watched_) {
    const proto::Scene& scene = before.snapshot.scene();
    const proto::Snapshot& now = before.bench.simulation.snapshot();
    const Hidden was_hidden = hidden_in(scene);
    const Hidden is_hidden = hidden_in(now.scene());
    if (was_hidden == is_hidden) continue;
    const Secrets old(before.snapshot, was_hidden);
    const Secrets fresh(now, is_hidden);
    const auto newly_hidden = [&](const std::string& source) {
      return fresh.are_told_by(source) && !old.are_told_by(source) &&
             (!before.is_groups || has_source(scene, source));
    };
    const auto revealed = [&](const std::string& source) {
      return old.are_told_by(source) && !fresh.are_told_by(source);
    };
    before.bench.table.set_hidden(newly_hidden, true);
    // A secret that has only left the bench has not been revealed.
    if (edit::equal(apparatus_of(scene), apparatus_of(now.scene())))
      before.bench.table.set_hidden(revealed, false);
  }
}

}  // namespace ropelab
