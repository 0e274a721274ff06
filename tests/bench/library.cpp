// The share of one core that ten groups need to run each of the library's benches in real time.
#include "lessons/library.hpp"

#include <benchmark/benchmark.h>

#include <cmath>
#include <ctime>
#include <iostream>

#include "server/lesson/bench/bench.hpp"

namespace ropelab {
namespace {

constexpr int groups = 10;
constexpr double most_cores = 0.25;
constexpr int frames_per_second = Ticks::period::den / ticks_per_frame;
constexpr int seconds = 10;
constexpr SeatId seat = 1;

// A bench as its lesson works it for each frame, up to the sockets and the disk.
class GroupBench {
 public:
  explicit GroupBench(const proto::Scene& scene) : bench_(first_bench_record(1, World(scene).capture())) {
    bench_.simulation.play(true);
    if (!scene.goals().empty()) take_a_rope();
  }

  bool in_motion() const { return bench_.stepper.in_motion() || bench_.hands.any_holding(); }

  void next_frame() {
    now_ += Ticks(ticks_per_frame);
    if (bench_.hands.any_holding()) lead_the_rope();
    // On a clock that stands still, no bench runs out of time and drops steps.
    bench_.stepper.advance(
        Ticks(ticks_per_frame), [] { return Time(); }, share_, true);
    bench_.make_frame(now_);
    benchmark::DoNotOptimize(bench_.frames.newest_for(student_, false, true)->size());
  }

 private:
  // A puzzle does nothing by itself.
  void take_a_rope() {
    for (const proto::PieceState& piece : bench_.simulation.snapshot().pieces()) {
      if (!piece.has_rope()) continue;
      grab_.set_piece(piece.id());
      grab_.mutable_at()->set_x(piece.rope().route().rbegin()->x());
      grab_.mutable_at()->set_y(piece.rope().route().rbegin()->y());
    }
    bench_.hands.grab(seat, grab_, true);
  }

  // Round a circle above where it lay, at about 0.6 m/s.
  void lead_the_rope() {
    constexpr double radius = 0.3;
    const double angle = 2 * std::chrono::duration<double>(now_).count();
    proto::Pointer pointer;
    pointer.mutable_at()->set_x(grab_.at().x() + radius * std::sin(angle));
    pointer.mutable_at()->set_y(grab_.at().y() + radius * (1 - std::cos(angle)));
    bench_.hands.point(seat, pointer);
  }

  Bench bench_;
  proto::Grab grab_;
  Allowance share_{1, 1};
  FrameStream::Position student_;
  Ticks now_{};
};

// A bench at rest costs nothing, so only the time until then counts, and at least a second.
double cores_for_groups(const proto::Scene& scene) {
  GroupBench bench(scene);
  int frames = 0;
  const std::clock_t start = std::clock();
  for (; frames < frames_per_second || (frames < seconds * frames_per_second && bench.in_motion()); ++frames)
    bench.next_frame();
  const double cpu_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  return groups * cpu_seconds * frames_per_second / frames;
}

using Shares = std::map<std::string, double>;

void add_benchmark(const std::string& name, const proto::Scene& scene, Shares& shares) {
  const auto measure = [name, &scene, &shares](benchmark::State& state) {
    for ([[maybe_unused]] const auto pass : state) shares[name] = cores_for_groups(scene);
    state.counters["percent_of_a_core"] = 100 * shares[name];
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)->Iterations(1)->Unit(benchmark::kMillisecond);
}

void summarise(const Shares& shares) {
  if (shares.empty()) return;
  const auto print = [](const char* heading, const Shares::value_type& share) {
    std::cout << heading << share.first << ", " << std::lround(100 * share.second) << " %\n";
  };
  const auto is_over = [](const Shares::value_type& share) { return share.second > most_cores; };
  std::cout << '\n'
            << std::ranges::count_if(shares, is_over) << " of " << shares.size()
            << " benches need over a quarter of a core for " << groups << " groups.\n";
  for (const auto& share : shares) {
    if (is_over(share)) print("Over: ", share);
  }
  print("Heaviest: ", *std::ranges::max_element(shares, {}, &Shares::value_type::second));
}

}  // namespace
}  // namespace ropelab

int main(int argc, char** argv) {
  using namespace ropelab;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  Shares shares;
  for (const auto& [name, plan] : library()) {
    if (name == "puzzles") continue;  // Each of its steps is also a plan of its own.
    for (int number = 1; const proto::Step& step : plan.steps()) {
      if (step.has_scene()) add_benchmark(name + '/' + std::to_string(number), step.scene(), shares);
      ++number;
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  summarise(shares);
}
