#pragma once

#include "client/cli/commands.hpp"
#include "client/native/engine.hpp"
#include "proto/messages.pb.h"
#include "scene/readings_csv.hpp"

namespace ropelab::cli {

// Turns a bench's frames into CSV on standard output, for so many seconds of the bench's time.
class FrameReport {
 public:
  // With its own engine, it reports every step between frames too.
  explicit FrameReport(const ReadingsOptions& options, bool own_engine = false);

  // `moved` is false if the state has stood since the frame before.
  void add(const proto::Frame& frame, bool moved);
  void change_bench() { run_.reset(); }  // The next frame does not follow from the last.
  bool finished() const { return started_ && steps_left_ <= 0; }

 private:
  void offer(std::uint64_t step, const proto::Snapshot& snapshot, const proto::Readings& readings);
  void simulate_until(std::uint64_t step);

  ReadingsCsv csv_;
  std::optional<Engine> engine_;
  int rest_stride_;
  std::int64_t steps_left_;
  bool started_ = false;
  std::optional<std::uint32_t> run_;
  std::uint64_t step_ = 0;
};

}  // namespace ropelab::cli
