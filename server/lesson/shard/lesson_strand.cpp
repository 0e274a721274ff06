#include "server/lesson/shard/lesson_strand.hpp"

#include <spdlog/spdlog.h>

#include "say/saving.hpp"
#include "server/lesson/common/phrases.hpp"

namespace ropelab {

void LessonStrand::load(std::function<std::unique_ptr<LiveLesson>()> make) {
  strand_.post([this, make = std::move(make)] {
    try {
      lesson_ = make();
    } catch (const std::exception& error) {
      fail(proto::Goodbye::REFUSED, say::lesson_not_restored(cause_of(error)));
    }
  });
}

void LessonStrand::unload() {
  loaded_ = false;
  strand_.post([this] { lesson_.reset(); });
}

Job LessonStrand::if_loaded(Job job) {
  return [this, job = std::move(job)] {
    if (loaded_) job();
  };
}

void LessonStrand::give_up(const std::exception& error) {
  spdlog::error("A lesson failed, and goes back to its last save: {}", error.what());
  fail(proto::Goodbye::RESTARTING, say::lesson_goes_back());
}

void LessonStrand::fail(proto::Goodbye::Cause cause, const Phrase& why) {
  lesson_.reset();
  reply([this, cause, why] {
    loaded_ = false;
    events_.failed(cause, why);
  });
}

}  // namespace ropelab
