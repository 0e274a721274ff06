#pragma once

#include "server/lesson/bench/frame_stream.hpp"
#include "server/lesson/bench/puzzle.hpp"
#include "server/lesson/bench/stepper.hpp"
#include "server/lesson/table/data_table.hpp"

namespace ropelab {

// The parts of one bench. changes.hpp has what people do to its apparatus.
struct Bench {
  explicit Bench(const BenchRecord& record);
  Bench(const Bench&) = delete;

  const proto::Scene& scene() const { return simulation.scene(); }
  bool solved() const { return puzzle.solved(); }

  bool has_news() const { return simulation.has_news() || hands.has_news(); }
  bool frame_due(Ticks tick) const { return has_news() || tick >= frames.clock_due(); }
  bool make_frame(Ticks tick);  // True if that changes solved().

  Editor editor;
  DataTable table;
  Recorder recorder;
  FrameStream frames{recorder};
  Simulation simulation;
  Hands hands{simulation, editor};
  Stepper stepper{simulation, hands};
  Puzzle puzzle{simulation};
};

BenchRecord first_bench_record(BenchId id, const proto::Snapshot& setup);
void check_scene(
    const proto::Scene& scene);  // Refuses one that no bench can take, for its rules or goals too.

}  // namespace ropelab
