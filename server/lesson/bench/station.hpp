#pragma once

#include "base/limits.hpp"
#include "lessons/judge.hpp"
#include "server/lesson/bench/bench.hpp"
#include "server/lesson/bench/data_table.hpp"
#include "server/lesson/bench/recorder.hpp"
#include "server/lesson/bench/secrets.hpp"

namespace ropelab {

// What one connection has had of a station's frames.
struct Reception {
  std::uint64_t frame_number = 0;
  bool veiled = false;
};

// A bench, its table and its broadcast. Each frame is encoded once for teachers and the recording, and if the
// scene hides anything, once more for everybody else.
class Station {
 public:
  explicit Station(const BenchRecord& record)
      : bench(record), table(record.data_table.value_or("")), recorder(record) {}

  // Every bench is sure of a little of a worker's time. What it needs beyond that comes from its
  // lesson's `share` while `may_borrow`; so a heavy bench runs slow, and the others keep pace.
  void advance(Ticks elapsed, const Clock& clock, Allowance& share, bool may_borrow);
  void touch() { untouched_ = {}; }          // One that is left to run by itself for long dozes off.
  std::optional<std::string> take_notice();  // Once, what the people at this bench should know.

  Ticks clock_due() const;  // When a frame is sent even if there is no news.
  bool frame_due(Ticks tick) const { return bench.has_news() || tick >= clock_due(); }
  bool make_frame(Ticks tick);  // True if this frame solves a puzzle.
  std::uint64_t frame_number() const { return frame_number_; }
  const Packet& frame_for(Reception& reception, bool teacher, bool reads_deltas);

  const Hidden& hidden() const { return hidden_; }  // In the last frame.
  bool solved() const { return solved_run_ == bench.run(); }
  void mark_solved() { solved_run_ = bench.run(); }

  Bench bench;
  Table table;
  Recorder recorder;

 private:
  void doze_if_forgotten(Ticks elapsed);
  void judge(const proto::Frame& frame);

  FrameEncoder veiled_;
  Hidden hidden_;
  std::uint64_t frame_number_ = 0;
  Ticks framed_{};

  Allowance own_time_{limits::bench_seconds_at_once, limits::bench_seconds_per_second};
  Ticks lagged_{};
  Ticks untouched_{};
  std::optional<std::string> notice_;

  Judge judge_;
  std::optional<std::uint32_t> judged_run_;
  std::optional<std::uint32_t> solved_run_;
};

}  // namespace ropelab
