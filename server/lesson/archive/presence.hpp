#pragma once

#include <map>
#include <mutex>

#include "proto/archive.pb.h"
#include "server/lesson/common/clock.hpp"

namespace ropelab {

// Which lessons have a class in them, on any shard. Any thread may use it.
class Presence {
 public:
  void note(const std::string& code, std::chrono::sys_seconds now) {
    const std::lock_guard lock(mutex_);
    if (seen_.insert_or_assign(code, now).second)
      std::erase_if(seen_, [&](const auto& each) { return now - each.second > a_break; });
  }

  void mark_live(google::protobuf::RepeatedPtrField<proto::LessonSummary>& lessons,
                 std::chrono::sys_seconds now) {
    const std::lock_guard lock(mutex_);
    for (proto::LessonSummary& lesson : lessons) {
      const auto seen = seen_.find(lesson.code());
      const std::chrono::sys_seconds opened(std::chrono::seconds(lesson.opened_unix_seconds()));
      const bool attended = seen != seen_.end() && now - seen->second <= a_break;
      lesson.set_live(!lesson.ended() && !lesson.homework() && (attended || opened >= now - a_period));
    }
  }

 private:
  static constexpr std::chrono::minutes a_break{10};
  static constexpr std::chrono::hours a_period{1};  // For the class to arrive in.

  std::mutex mutex_;
  std::map<std::string, std::chrono::sys_seconds> seen_;
};

}  // namespace ropelab
