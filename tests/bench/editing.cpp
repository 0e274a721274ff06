// What one edit and its undo cost the lesson's worker, on a running bench of so many pieces.
#include <benchmark/benchmark.h>

#include "edit/editor.hpp"
#include "tests/support/rig.hpp"

namespace ropelab {
namespace {

proto::Scene atwood_machines(int count) {
  Rig rig;
  for (int i = 0; i < count; ++i) {
    const std::string n = std::to_string(i);
    const auto [row, column] = std::div(i, 40);
    const double x = column * 0.4 - 8;
    const double y = row + 1;
    rig.add("wheel" + n, x, y, "pulley { radius: 0.05 }");
    rig.add("left" + n, x - 0.05, y - 0.3, "weight { mass: 1 }");
    rig.add("right" + n, x + 0.05, y - 0.3, "weight { mass: 1 }");
    rig.rope("cord" + n, "left" + n + ".top", "right" + n + ".top", "around { wheel: 'wheel$' way: CW }", n);
  }
  return rig.scene;
}

void edit_and_undo(benchmark::State& state, const std::string& text) {
  World world(atwood_machines(static_cast<int>(state.range(0) / 4)));
  Editor editor(world.capture());
  world.step();
  const auto edit = from_text<proto::Edit>(text);
  for ([[maybe_unused]] const auto pass : state) {
    editor.apply(world, 1, edit);
    editor.undo(world, 1);
  }
}

void sizes(benchmark::internal::Benchmark* run) {
  run->Arg(20)->Arg(100)->Arg(996)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(edit_and_undo, mass,
                  "change { piece { id: 'left0' weight { mass: 2 } } fields: 'weight.mass' }")
    ->Apply(sizes);
BENCHMARK_CAPTURE(edit_and_undo, radius,
                  "change { piece { id: 'wheel0' pulley { radius: 0.06 } } fields: 'pulley.radius' }")
    ->Apply(sizes);
BENCHMARK_CAPTURE(edit_and_undo, move, "move { piece: 'left0' to { x: -8.1 y: 0.8 } snap: true }")
    ->Apply(sizes);

}  // namespace
}  // namespace ropelab
