#include "client/cli/frame_report.hpp"

#include <cmath>
#include <iostream>

namespace ropelab::cli {

FrameReport::FrameReport(const ReadingsOptions& options, bool own_engine)
    : csv_(std::cout, options.names, options.every),
      rest_stride_(options.every > 0 || own_engine ? 1 : 2 * steps_per_tick),
      steps_left_(std::llround(options.seconds * steps_per_second)) {
  if (own_engine) engine_.emplace();
}

void FrameReport::add(const proto::Frame& frame, bool moved) {
  const proto::Snapshot& snapshot = frame.snapshot();
  const proto::Readings& readings = frame.readings();
  if (frame.run() != run_) {
    started_ = true;
    run_ = frame.run();
    step_ = frame.step();
    offer(step_, snapshot, readings);
  }
  // A bench at rest sends a frame only once a second, but its readings hold all the while.
  while (!moved && !finished() && step_ + rest_stride_ < frame.step())
    offer(step_ + rest_stride_, snapshot, readings);
  if (engine_ && moved) simulate_until(frame.step());
  // A server that restarts goes over its last moments again.
  if (!finished() && frame.step() > step_) offer(frame.step(), snapshot, readings);
  if (engine_) engine_->take(frame);
  std::cout.flush();
}

void FrameReport::simulate_until(std::uint64_t step) {
  World* world = engine_->world();
  while (world && world->steps() == step_ && step_ + 1 < step && !finished()) {
    world->step();
    offer(world->steps(), world->capture(), world->readings());
  }
}

void FrameReport::offer(std::uint64_t step, const proto::Snapshot& snapshot,
                        const proto::Readings& readings) {
  steps_left_ -= static_cast<std::int64_t>(step - step_);
  step_ = step;
  csv_.offer(static_cast<double>(step) / steps_per_second, snapshot, readings);
}

}  // namespace ropelab::cli
