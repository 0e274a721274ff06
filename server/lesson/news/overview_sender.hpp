#pragma once

#include <array>

#include "server/lesson/news/viewers.hpp"

namespace ropelab {

// Sends what takes in all the benches: their pooled tables, and a thumbnail of each.
class OverviewSender {
 public:
  static constexpr Ticks interval{14};  // About four times a second, and always on a frame.

  OverviewSender(Lesson& lesson, Viewers& viewers) : lesson_(lesson), viewers_(viewers) {}

  bool send_if_due(Ticks tick);  // True if some thumbnails had to be left for the next time.

 private:
  void send_pool();
  bool send_thumbnails();

  Lesson& lesson_;
  Viewers& viewers_;
  Ticks last_sent_{};
  std::array<Packet, 2> pools_;  // For students, and for teachers.
  std::uint64_t pooled_versions_ = 0;
  BenchId next_pictured_ = 0;
};

}  // namespace ropelab
