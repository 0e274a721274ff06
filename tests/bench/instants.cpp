// What the steps of quick events add to the deltas of the library's benches, which are also what is recorded.
#include "server/lesson/bench/instants.hpp"

#include <benchmark/benchmark.h>

#include "lessons/library.hpp"
#include "scene/scene_file.hpp"
#include "sync/frames.hpp"

namespace ropelab {
namespace {

constexpr int seconds = 30;
constexpr int steps_per_frame = 8;

double bytes_of(const proto::Scene& scene, bool with_instants) {
  World world(scene);
  Instants instants;
  FrameEncoder encoder;
  std::size_t bytes = 0;
  for (Edition edition = 0; world.steps() < seconds * steps_per_second && !world.at_rest();) {
    for (int i = 0; i < steps_per_frame; ++i) with_instants ? instants.step(world) : world.step();
    proto::Frame frame;
    encoder.lend_state(frame);
    world.capture(*frame.mutable_snapshot(), edition);
    world.take_readings(*frame.mutable_readings());
    frame.set_step(world.steps());
    instants.move_into(frame, world);
    encoder.push(std::move(frame), true);
    bytes += encoder.update()->size();
  }
  return static_cast<double>(bytes);
}

void traffic(benchmark::State& state, const std::vector<proto::Scene>& scenes) {
  double bytes = 0;
  for ([[maybe_unused]] const auto pass : state) {
    bytes = 0;
    for (const proto::Scene& scene : scenes) bytes += bytes_of(scene, state.range() != 0);
  }
  state.counters["kB"] = bytes / 1000;
}

std::vector<proto::Scene> from_file(const std::string& path) {
  return {load_scene(ROPELAB_TESTS_DIR "/" + path + ".json")};
}

std::vector<proto::Scene> of_the_library() {
  std::vector<proto::Scene> scenes;
  for (const auto& each : library()) {
    for (const proto::Step& step : each.plan.steps()) {
      if (step.has_scene()) scenes.push_back(step.scene());
    }
  }
  return scenes;
}

void without_and_with(benchmark::internal::Benchmark* each) {
  each->ArgName("instants")->DenseRange(0, 1)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(traffic, library, of_the_library())->Apply(without_and_with);
BENCHMARK_CAPTURE(traffic, busy, from_file("../client/cli/workload/busy"))->Apply(without_and_with);
BENCHMARK_CAPTURE(traffic, pendulum, from_file("textbook/scenes/pendulum"))->Apply(without_and_with);
BENCHMARK_CAPTURE(traffic, spring, from_file("textbook/scenes/spring"))->Apply(without_and_with);
BENCHMARK_CAPTURE(traffic, cradle, from_file("textbook/scenes/cradle"))->Apply(without_and_with);
BENCHMARK_CAPTURE(traffic, stiff_spring, from_file("textbook/scenes/stiff_spring"))->Apply(without_and_with);

}  // namespace
}  // namespace ropelab
