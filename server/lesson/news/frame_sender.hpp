#pragma once

#include "server/lesson/common/metrics.hpp"
#include "server/lesson/news/viewers.hpp"

namespace ropelab {

// A system call costs far more than a frame's bytes. So those who only watch get motion three frames at a
// time, and whoever acts gets each at once. The page's Player counts on the times that this goes by.
class FrameSender {
 public:
  FrameSender(const Lesson& lesson, Viewers& viewers, Metrics& metrics)
      : lesson_(lesson), viewers_(viewers), metrics_(metrics) {}

  void send(const BenchSet& framed, Time now, Ticks tick);  // The frames that those benches have just made.

 private:
  static void send_frame(Viewer& viewer, Time now);
  void flush_batches(Ticks tick);

  const Lesson& lesson_;
  Viewers& viewers_;
  Metrics& metrics_;
  std::int64_t batch_ = 0;
};

}  // namespace ropelab
