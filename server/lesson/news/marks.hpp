// The teacher's grid of students by questions.
#pragma once

#include "server/lesson/news/viewers.hpp"

namespace ropelab {

proto::Marks marks_of(const Lesson& lesson, Time now);

class MarksSender {
 public:
  MarksSender(const Lesson& lesson, Viewers& viewers) : lesson_(lesson), viewers_(viewers) {}

  void send_if_due(Time now);

 private:
  const Lesson& lesson_;
  Viewers& viewers_;
  Packet marks_;
  Time made_;
  std::uint64_t made_version_ = 0;
};

}  // namespace ropelab
