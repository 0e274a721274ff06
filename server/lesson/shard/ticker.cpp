#include "server/lesson/shard/ticker.hpp"

#include <utility>

namespace ropelab {

void Ticker::tick(Time now) {
  if (!roused_ && frame_at(now) < idle_until_.load()) {
    skipped_tick_ = now;
  } else if (!tick_waiting_.exchange(true)) {
    roused_ = false;
    skipped_tick_.reset();
    strand_.post([this, now](LiveLesson& live) {
      tick_waiting_ = false;
      if (!scheduler_.closing) live.tick(now);
      idle_until_ = live.idle_until();
    });
  }
}

// The time that it spent idle must pass first, or a bench would make up for it after the news.
void Ticker::rouse() {
  roused_ = true;
  if (const auto skipped = std::exchange(skipped_tick_, std::nullopt))
    strand_.defer([now = *skipped](LiveLesson& live) { live.tick(now); });
}

}  // namespace ropelab
