#include "rope/fender.hpp"

#include <utility>

namespace ropelab::engine {
namespace {

constexpr double wheel_clearance = 0.002;
// An end may dip into a table, so that a block which lies on its tie still bears its own weight.
constexpr double table_dip = 0.0005;
constexpr double deepest_dip = 0.005;  // Further in, it was placed there.
// What a jerk may add to the distance that they close in a step.
constexpr double forewarning = 0.05;

const Wheel* nearest_wheel(const Scenery& scenery, const Route& route, const Node& end, double within) {
  const Wheel* nearest = nullptr;
  scenery.near({end.centre, end.centre}, within, [&](const Wheel& wheel) {
    const double gap = distance(end.centre, wheel.now) - wheel.radius - distance(wheel.now, wheel.before);
    if (gap >= within || wheel.kind == Wheel::Kind::corner || wheel.block == end.block) return;
    if (overlaps(end, wheel) || route.ignores(wheel.piece())) return;
    if (!wheel.body().slides() && !end.tie.body->slides()) return;
    within = gap;
    nearest = &wheel;
  });
  return nearest;
}

const Body* nearest_table(const Scenery& scenery, const Route& route, const Node& end, double within) {
  const Body* nearest = nullptr;
  for (const Body* table : scenery.tables) {
    const Vec out = table->beyond_box(end.centre);
    const double gap = std::max(out.x, out.y);
    if (gap >= within || gap < -deepest_dip || route.ignores(table->piece)) continue;
    within = gap;
    nearest = table;
  }
  return nearest;
}

void raise(Row& row, bool is_new, Gathering& step) {
  if (is_new) row.force = 0;
  row.state = row.force > 0 ? Row::State::between : Row::State::at_lower;
  step.rows.push_back(&row);
}

}  // namespace

void Fender::gather(const Scenery& scenery, const Route& route, const Node& end, Gathering& step) {
  const Wheel* last_wheel = std::exchange(wheel_, nullptr);
  const Body* last_table = std::exchange(table_, nullptr);
  if (end.tie.body == nullptr || end.rim != nullptr || end.hand) return;
  end_ = end.tie;
  const double within = forewarning + step_seconds * norm(end_.velocity());
  wheel_ = nearest_wheel(scenery, route, end, within);
  if (wheel_ != nullptr) {
    const double room = std::min(distance(end.centre, wheel_->now), wheel_->radius + wheel_clearance);
    kept_distance_ = wheel_ == last_wheel ? std::max(kept_distance_, room) : room;
    raise(off_wheel_, wheel_ != last_wheel, step);
  }

  if (end_.body->slides()) table_ = nearest_table(scenery, route, end, within);
  if (table_ == nullptr) return;
  const Vec local = table_->in_box(end.centre);
  const Vec out = table_->beyond_box(end.centre);
  table_normal_ = out.x > out.y ? Vec{std::copysign(1.0, local.x), 0} : Vec{0, std::copysign(1.0, local.y)};
  raise(off_table_, table_ != last_table, step);
}

void Fender::measure() {
  if (wheel_ != nullptr) {
    const Vec at = end_.position();
    const Vec centre = wheel_->centre.position();
    off_wheel_.clear();
    off_wheel_.add(*end_.body, at, unit(at - centre));
    off_wheel_.add(wheel_->body(), centre, -unit(at - centre));
    off_wheel_.gap = distance(at, centre) - kept_distance_;
  }
  if (table_ != nullptr) {
    const Vec at = end_.position();
    const Vec local = table_->in_box(at);
    const Vec half = table_->outline->half_size;
    const Vec away = local - Vec{std::clamp(local.x, -half.x, half.x), std::clamp(local.y, -half.y, half.y)};
    const bool inside = away == Vec{};
    off_table_.clear();
    off_table_.add(*end_.body, at, turned(inside ? table_normal_ : unit(away), table_->pose().facing));
    off_table_.gap =
        table_dip + (inside ? dot(table_normal_, local) - std::abs(dot(table_normal_, half)) : norm(away));
  }
}

}  // namespace ropelab::engine
