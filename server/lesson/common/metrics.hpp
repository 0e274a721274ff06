#pragma once

#include <atomic>
#include <cstdint>

namespace ropelab {

// Counts for whoever runs the server. Any thread may touch them.
struct Metrics {
  using Count = std::atomic<std::int64_t>;

  Count connections;
  Count lessons;  // In memory.
  Count copies;
  Count workers;
  Count work_microseconds;
  Count ticks;
  Count tick_microseconds;
  Count frames_sent;
  Count frames_skipped;
  Count commands;
  Count rollbacks;
  Count saves;
  Count failed_saves;
  Count save_lag_microseconds;  // From gathering the last good save until it was durable.
  Count unsaved_lessons;        // Whose last save failed.
  Count free_bytes{INT64_MAX};
  Count reserve_bytes;

  // With no lesson live, no save is there to fail.
  bool disk_is_full() const { return free_bytes < 64 << 10; }
  bool saving_fails() const { return unsaved_lessons > 0 || disk_is_full(); }
};

}  // namespace ropelab
