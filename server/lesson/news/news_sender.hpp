#pragma once

#include "server/lesson/news/picture_sender.hpp"

namespace ropelab {

// Sends each viewer what has changed in the class, its place, the plan and its bench's table.
class NewsSender {
 public:
  NewsSender(Lesson& lesson, Viewers& viewers) : lesson_(lesson), viewers_(viewers), pictures_(lesson) {}

  void send(Time now, Ticks tick);
  void stir(Ticks tick) { stirred_ = tick; }  // Something has happened that may have to be told.
  bool settled(Ticks tick) const;             // All has been told, the overview too.

 private:
  using Packets = std::map<std::tuple<int, std::uint32_t, bool>, Packet>;  // Made once for all who get them.

  void tell_of_class(Viewer& viewer, Packets& packets, Time now);
  static void tell_of_bench(Viewer& viewer, Packets& packets);

  Lesson& lesson_;
  Viewers& viewers_;
  PictureSender pictures_;
  Ticks stirred_{};
  std::uint64_t stirred_version_ = 0;
};

}  // namespace ropelab
