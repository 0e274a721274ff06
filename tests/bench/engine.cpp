// The engine alone. One iteration is a second of the bench's time, unless the name says otherwise.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include <ctime>

#include "base/limits.hpp"
#include "equipment/vectors.hpp"
#include "scene/scene_file.hpp"
#include "tests/support/rig.hpp"
#include "world/world.hpp"

namespace ropelab {
namespace {

using engine::heading;
using engine::pi;
using engine::to_proto;
using engine::Vec;

constexpr int frames_per_second = 30;

// The two slack ends are dragged round 0.2 m circles at 0.5 Hz, by pointers that move once a frame.
void busy_bench(benchmark::State& state, bool with_frames) {
  World world(load_scene(ROPELAB_TESTS_DIR "/../client/cli/workload/busy.json"));
  for (const SeatId seat : {0, 1})
    world.grab(seat, "slack" + std::to_string(seat), to_proto({3.0 + 2 * seat, 2}));
  proto::Snapshot snapshot;
  Edition edition = 0;
  proto::Readings readings;
  for ([[maybe_unused]] const auto second : state) {
    for (int frame = 0; frame < frames_per_second; ++frame) {
      const Vec arm = 0.2 * heading(pi * static_cast<double>(world.steps()) / steps_per_second);
      for (const SeatId seat : {0, 1}) world.move(seat, to_proto(Vec{2.8 + 2 * seat, 2} + arm));
      for (int step = 0; step < steps_per_second / frames_per_second; ++step) world.step();
      if (!with_frames) continue;
      world.capture(snapshot, edition);
      world.take_readings(readings);
      benchmark::DoNotOptimize(world.hands());
    }
  }
}
BENCHMARK_CAPTURE(busy_bench, steps_alone, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(busy_bench, with_frames, true)->Unit(benchmark::kMillisecond);

// Rows of 50 that run to and fro, so that each place is beside the one before it.
Vec snaking(int index, Vec pitch) {
  const auto [row, column] = std::div(index, 50);
  return {pitch.x * ((row % 2 == 0 ? column : 49 - column) - 25), 2 + pitch.y * row};
}

proto::Scene one_train(int count) {
  Rig rig;
  for (int i = 0; i < count; ++i) {
    const Vec at = snaking(i, {0.1, 0.1});
    rig.add("cog" + std::to_string(i), at.x, at.y, "cogwheel { teeth: 20 $ }",
            i == 0 ? "motor { rpm: 20 max_torque: 100 }" : "");
    if (i > 0) rig.join("cog" + std::to_string(i - 1) + ".teeth", "cog" + std::to_string(i) + ".teeth");
  }
  return rig.scene;
}

// Each is a balanced Atwood machine whose weights swing.
proto::Scene loaded_ropes(int count) {
  Rig rig;
  for (int i = 0; i < count; ++i) {
    const std::string n = std::to_string(i);
    const Vec at = snaking(i, {0.35, 1});
    rig.add("wheel" + n, at.x, at.y, "pulley { radius: 0.05 }");
    rig.add("left" + n, at.x - 0.07, at.y - 0.3, "weight { mass: 1 }");
    rig.add("right" + n, at.x + 0.07, at.y - 0.3, "weight { mass: 1 }");
    rig.rope("cord" + n, "left" + n + ".top", "right" + n + ".top", "around { wheel: 'wheel$' way: CW }", n);
  }
  return rig.scene;
}

// Each hangs from a bouncing weight.
proto::Scene slack_ropes(int count) {
  Rig rig;
  for (int i = 0; i < count; ++i) {
    const std::string n = std::to_string(i);
    const Vec at = snaking(i, {0.35, 1.5});
    rig.add("hook" + n, at.x, at.y, "anchor {}")
        .add("bob" + n, at.x + 0.05, at.y - 0.3, "weight { mass: 0.2 }");
    rig.add("coil" + n, 0, 0, "spring { stiffness: 20 rest_length: 0.3 }");
    rig.join("coil" + n + ".a", "hook" + n + ".eye").join("coil" + n + ".b", "bob" + n + ".centre");
    rig.rope("cord" + n, "bob" + n + ".centre", "", "b_at { x: $ y: $ }", at.x + 0.05, at.y - 1.1);
  }
  return rig.scene;
}

void growth(benchmark::State& state, proto::Scene (*make)(int)) {
  const proto::Scene scene = make(static_cast<int>(state.range(0)));
  const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const double before = in_use();
  World world(scene);
  for ([[maybe_unused]] const auto second : state) {
    for (int step = 0; step < steps_per_second; ++step) world.step();
  }
  state.counters["bytes"] = in_use() - before;
}
BENCHMARK_CAPTURE(growth, one_train, one_train)->Arg(10)->Arg(100)->Arg(1000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(growth, loaded_ropes, loaded_ropes)->Arg(25)->Arg(250)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(growth, slack_ropes, slack_ropes)->Arg(25)->Arg(250)->Unit(benchmark::kMillisecond);

// As many weights as a bench may hold, of masses from 10 g to 10 kg, fall into one heap.
proto::Scene heap() {
  Rig rig;
  for (int i = 0; i < limits::pieces; ++i) {
    const auto [row, column] = std::div(i, 25);
    rig.add("w" + std::to_string(i), 0.05 * column + 0.021 * (row % 2), 0.025 + 0.05 * row,
            "angle_deg: $ weight { mass: $ }", i % 7, 0.01 * std::pow(10, i * 7 % 4));
  }
  return rig.scene;
}

// As many again, hooked into one swinging chain.
proto::Scene chain() {
  Rig rig;
  rig.add("w0", -9, 19, "anchor {}");
  for (int i = 1; i < limits::pieces; ++i) {
    rig.add("w" + std::to_string(i), -9.005 + 0.01 * i, 19, "angle_deg: 90 weight { mass: 0.01 size: 0.01 }");
    rig.join("w" + std::to_string(i - 1) + (i == 1 ? ".eye" : ".bottom"), "w" + std::to_string(i) + ".top");
  }
  return rig.scene;
}

// A metre of chain whose first harmonic is 2 Hz, shaken at one of them.
void shaken_chain(benchmark::State& state) {
  Rig rig;
  rig.add("shaker", 0, 2, "driver { amplitude { y: 0.002 } frequency: $ }", 2 * state.range(1));
  rig.add("guide", 1, 2, "rail { length: 1 }").add("hand", 1, 2, "puller { force { x: 3.2 } }");
  rig.add("chain", 0, 0, "chain { mass: 0.2 length: 1 beads: $ }", state.range(0));
  rig.join("chain.a", "shaker.hook").join("chain.b", "hand.hook").join("hand.hook", "guide.slide");
  rig.scene.set_gravity(0);
  World world(rig.scene);
  for ([[maybe_unused]] const auto second : state) {
    for (int step = 0; step < steps_per_second; ++step) world.step();
  }
}
BENCHMARK(shaken_chain)->ArgsProduct({{20, 40}, {1, 3}})->Iterations(10)->Unit(benchmark::kMillisecond);

void heaviest_step(benchmark::State& state, proto::Scene (*make)()) {
  World world(make());
  std::clock_t worst = 0;
  for ([[maybe_unused]] const auto step : state) {
    const std::clock_t before = std::clock();
    world.step();
    worst = std::max(worst, std::clock() - before);
  }
  if (!world.finite()) state.SkipWithError("it overflowed");
  state.counters["worst_ms"] = 1000.0 * static_cast<double>(worst) / CLOCKS_PER_SEC;
}
BENCHMARK_CAPTURE(heaviest_step, heap, heap)->Iterations(60)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(heaviest_step, chain, chain)->Iterations(120)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ropelab
