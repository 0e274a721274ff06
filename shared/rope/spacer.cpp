#include "rope/spacer.hpp"

namespace ropelab::engine {
namespace {

constexpr double play = 0.002;  // So that wheels which do collide are held by their contact.

}  // namespace

void Spacer::gather(const Node& from, const Node& to, Gathering& step) {
  const bool was_close = std::exchange(close_, false);
  if (from.wheel == nullptr || to.wheel == nullptr) return;
  const Wheel& one = *from.wheel;
  const Wheel& other = *to.wheel;
  if (one.block == other.block || (!one.body().slides() && !other.body().slides())) return;
  const double apart = distance(one.now, other.now);
  spacing_ = std::min(apart, one.radius + other.radius - play);
  close_ =
      apart - spacing_ < step_seconds * distance(one.body().velocity(), other.body().velocity()) + play / 2;
  if (!close_) return;
  if (!was_close) row_ = Row(Row::Law::stop);
  step.rows.push_back(&row_);
}

void Spacer::measure(const Node& from, const Node& to) {
  if (!close_) return;
  const Vec start = from.wheel->centre.position();
  const Vec end = to.wheel->centre.position();
  row_.join(&from.wheel->body(), start, to.wheel->body(), end, unit(end - start), norm(end - start));
  row_.line.gap = norm(end - start) - spacing_;
}

}  // namespace ropelab::engine
