// The shape layer against Box2D's own rope. One iteration is a sixtieth of a second, at 10 passes.
#include <benchmark/benchmark.h>
#include <box2d/b2_rope.h>

#include "tests/support/swinging_ropes.hpp"

namespace ropelab::engine {
namespace {

constexpr int rope_count = 1000;
constexpr int ticks = 90;

void box2d_ropes(benchmark::State& state, b2BendingModel bending) {
  constexpr float units_per_metre = 10;
  constexpr int count = SwingingRopes::particles;
  std::array<b2Vec2, count> vertices{};
  std::array<float, count> masses{};
  for (int i = 1; i < count; ++i) {
    vertices[i] = {static_cast<float>(units_per_metre * SwingingRopes::length * i / (count - 1)), 0};
    masses[i] = 1;
  }
  vertices[0] = {0, 0};
  b2RopeDef definition;
  definition.vertices = vertices.data();
  definition.masses = masses.data();
  definition.count = count;
  definition.gravity = {0, -9.81F * units_per_metre};
  definition.tuning.bendingModel = bending;
  std::vector<b2Rope> ropes(rope_count);
  for (b2Rope& rope : ropes) rope.Create(definition);
  for ([[maybe_unused]] const auto tick : state) {
    for (b2Rope& rope : ropes) rope.Step(1.0F / 60, 10, {0, 0});
  }
}
BENCHMARK_CAPTURE(box2d_ropes, default_bending, b2RopeTuning().bendingModel)
    ->Iterations(ticks)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(box2d_ropes, triangle_bending, b2_pbdTriangleBendingModel)
    ->Iterations(ticks)
    ->Unit(benchmark::kMillisecond);

void shapes(benchmark::State& state, bool with_posts, unsigned threads) {
  SwingingRopes field(rope_count, with_posts);
  for ([[maybe_unused]] const auto tick : state) {
    for (int step = 0; step < 4; ++step) {
      state.PauseTiming();
      field.mechanics.step();
      state.ResumeTiming();
      drape(field.ropes, threads);
    }
  }
  double longest = 0;
  for (const Rope* rope : field.ropes) {
    const std::vector<Particle> cord = rope->trace();
    double length = 0;
    for (std::size_t i = 1; i < cord.size(); ++i) length += distance(cord[i - 1].at, cord[i].at);
    longest = std::max(longest, length);
  }
  state.counters["stretch"] = longest / SwingingRopes::length - 1;
}
BENCHMARK_CAPTURE(shapes, alone, false, 1)->Iterations(ticks)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shapes, among_wheels, true, 1)->Iterations(ticks)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shapes, among_wheels_on_two_threads, true, 2)
    ->Iterations(ticks)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->MeasureProcessCPUTime();

}  // namespace
}  // namespace ropelab::engine
