#include "server/lesson/bench/trail.hpp"

#include <utility>

namespace ropelab {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr double frame_ms = Milliseconds(Ticks(ticks_per_frame)).count();
constexpr double usual_pace = 1.6;  // So that a frame which gets three places, not two, holds none back.
constexpr double longest_delay_ms = 1000;  // The pace rises as far as is needed for this.
constexpr double longest_rest_ms = 100;
constexpr std::size_t most_places = 1024;
// A hand trails its aim by 7 steps. Aiming this far ahead makes up for spreading a stretch over the frame,
// and is too little to carry anything past the pointer.
constexpr double lead_steps = 1.5;

proto::Vec along(const proto::Vec& from, const proto::Vec& to, double share) {
  proto::Vec at;
  at.set_x(from.x() + share * (to.x() - from.x()));
  at.set_y(from.y() + share * (to.y() - from.y()));
  return at;
}

}  // namespace

void Trail::add(const proto::Vec& at, std::uint32_t sent_ms) {
  // A hand that has caught up has already done the waiting. The sender's clock may wrap round.
  const double longest_gap = playhead_ms_ < places_.back().ms ? longest_rest_ms : frame_ms / 2;
  const std::optional<std::uint32_t> before = std::exchange(last_sent_ms_, sent_ms);
  const double gap = before ? static_cast<std::int32_t>(sent_ms - *before) : longest_gap;
  const double ms = places_.back().ms + std::clamp(gap, 1.0, longest_gap);
  if (places_.size() == most_places) places_.pop_back();
  places_.push_back({at, ms});

  const double backlog_ms = ms - playhead_ms_;
  behind_ |= backlog_ms > usual_pace * frame_ms;
  pace_ = std::max(pace_, backlog_ms / longest_delay_ms);
}

bool Trail::begin_stretch(Ticks elapsed) {
  const double most_ms = std::max(pace_, usual_pace) * Milliseconds(elapsed).count();
  stretch_end_ms_ = std::min(playhead_ms_ + most_ms, places_.back().ms);
  return stretch_end_ms_ > playhead_ms_;
}

proto::Vec Trail::stride(int steps_left) {
  const proto::Vec from = go_to(playhead_ms_);
  return along(from, go_to(playhead_ms_ + (stretch_end_ms_ - playhead_ms_) / steps_left), 1 + lead_steps);
}

proto::Vec Trail::end_stretch() {
  if (stretch_end_ms_ == places_.back().ms) {
    behind_ = false;
    pace_ = 0;
  }
  return go_to(stretch_end_ms_);
}

proto::Vec Trail::go_to(double ms) {
  playhead_ms_ = ms;
  while (places_.size() > 1 && places_[1].ms <= ms) places_.pop_front();
  if (places_.size() == 1) return newest();
  return along(places_[0].at, places_[1].at, (ms - places_[0].ms) / (places_[1].ms - places_[0].ms));
}

}  // namespace ropelab
