#include "server/lesson/bench/bench.hpp"

#include "edit/uncertainty.hpp"
#include "say/benches.hpp"
#include "server/lesson/bench/rules.hpp"
#include "server/lesson/common/stored.hpp"

namespace ropelab {

Bench::Bench(const BenchRecord& record)
    : editor(stored<proto::Snapshot>(record.setup.value_or(""))),
      table(record.data_table.value_or("")),
      recorder(record),
      simulation(record, editor.setup(), frames.encoder(),
                 [this] { hands.withdraw_all(say::bench_went_back()); }) {}

bool Bench::make_frame(Ticks tick) {
  proto::Frame frame = simulation.take_frame();
  hands.add_to(frame);
  const bool verdict = puzzle.judge(frame);
  if (verdict && solved()) recorder.mark(proto::Mark::SOLVED);
  frames.push(std::move(frame), tick, stepper.in_motion());
  return verdict;
}

BenchRecord first_bench_record(BenchId id, const proto::Snapshot& setup) {
  return {.id = id,
          .playing = is_puzzle(setup.scene()),
          .snapshot = setup.SerializeAsString(),
          .setup = setup.SerializeAsString()};
}

void check_scene(const proto::Scene& scene) {
  const World checked(scene);
  proto::Snapshot bench;
  *bench.mutable_scene() = scene;
  edit::check_uncertainty(bench);
  check_rules(start_of(scene).scene().rules());
  check_goals(scene);
}

}  // namespace ropelab
