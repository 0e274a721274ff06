// 45 minutes of the busy bench, on a clock that is turned as fast as can be: the room that its recording
// takes, the memory in use as it grows, and the time to get the frame at a random place.
#include "sync/recording.hpp"

#include <benchmark/benchmark.h>
#include <malloc.h>

#include <numbers>
#include <random>

#include "scene/scene_file.hpp"
#include "tests/bench/server_in_hand.hpp"

namespace ropelab {
namespace {

using namespace std::chrono_literals;

constexpr int places = 200;
constexpr int rounds = 3;
constexpr double megabyte = 1e6;

class BusyLesson : public ServerInHand {
 public:
  BusyLesson() {
    join(desk, "desk", "teacher_key: 'key'");
    const proto::Scene scene = load_scene(ROPELAB_TESTS_DIR "/../client/cli/workload/busy.json");
    code = ask(desk, "open_lesson { scene { " + scene.ShortDebugString() + " } }").code();
    join(hands[0], code, "teacher_key: 'key'");
    join(hands[1], code, "nickname: 'Ada'");
    ask(hands[0], "grab { piece: 'slack0' at { x: 3 y: 2 } }");
    ask(hands[1], "grab { piece: 'slack1' at { x: 5 y: 2 } }");
    ask(hands[0], "play {}");
  }

  // As `ropelab load` does it: each end round a circle, with pointers a little slower than frames.
  void run(Ticks time) {
    for (; time > Ticks(0); --time) {
      now = next_tick();
      if (const double seconds = pointers_ * 1.01 / 30; now - start_ >= seconds * 1s) {
        ++pointers_;
        for (int rope = 0; rope < 2; ++rope) {
          proto::ClientMessage message;
          message.mutable_pointer()->mutable_at()->set_x(2.8 + 2 * rope +
                                                         0.2 * std::cos(std::numbers::pi * seconds));
          message.mutable_pointer()->mutable_at()->set_y(2 + 0.2 * std::sin(std::numbers::pi * seconds));
          shard.receive(hands.at(rope).session, message.SerializeAsString());
        }
      }
      shard.tick();
      settle();
    }
  }

  // The slowest place, in milliseconds of processor time on all threads. Each counts with its best round,
  // since a busy machine adds pauses of its own; a round is long enough to empty the cache of veiled chunks.
  double slowest_seek(Person& person, std::uint64_t length_ms) {
    std::mt19937 random;
    std::vector<double> best(places, INFINITY);
    for (int i = 0; i < rounds * places; ++i) {
      if (i % places == 0) random.seed(1);
      const std::uint64_t ms = random() % length_ms;
      now += 10ms;
      const std::clock_t start = std::clock();
      RecordingReader reader;
      reader.add(ask(person, "read_recording { code: '" + code +
                                 "' most_chunks: 1 from_ms: " + std::to_string(ms) + " }")
                     .recording());
      while (reader.next(ms)) {
      }
      const double taken = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      best[i % places] = std::min(best[i % places], taken);
      if (ms - reader.ms() > 34) throw std::runtime_error("a seek missed its frame");
    }
    return std::ranges::max(best);
  }

  std::string code;
  Person desk;
  std::array<Person, 2> hands;

 private:
  const Time start_ = now;
  int pointers_ = 0;
};

double heap_bytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void busy_recording(benchmark::State& state) {
  for ([[maybe_unused]] const auto pass : state) {
    BusyLesson lesson;
    lesson.run(15min);
    state.counters["heap_MB_at_15_min"] = heap_bytes() / megabyte;
    lesson.run(30min);
    state.counters["heap_MB_at_45_min"] = heap_bytes() / megabyte;
    state.counters["database_MB"] = lesson.stored_bytes() / megabyte;

    const std::uint64_t length_ms = lesson.ask(lesson.hands[0], "read_timeline {}").timeline().length_ms();
    state.counters["recorded_min"] = static_cast<double>(length_ms) / 60'000;
    state.counters["slowest_seek_ms"] = lesson.slowest_seek(lesson.desk, length_ms);
    lesson.ask(lesson.hands[0], "load_scene { scene { version: 1 rules { hidden: 'scene.gravity' } } }");
    state.counters["slowest_veiled_seek_ms"] = lesson.slowest_seek(lesson.hands[1], length_ms);
  }
}

BENCHMARK(busy_recording)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace ropelab
