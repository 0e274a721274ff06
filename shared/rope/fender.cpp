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
constexpr double ideal_dart = 0.1;  // How far a wheel with no mass may go in a step, from rest.

double reach_of(const Wheel& wheel) {
  const bool darts = wheel.body().slides() && wheel.body().x.mass == 0;
  return wheel.radius + distance(wheel.now, wheel.before) + (darts ? ideal_dart : 0);
}

std::array<const Wheel*, 2> nearest_wheels(const Scenery& scenery, const Route& route, const Node& end,
                                           double within) {
  std::array<const Wheel*, 2> nearest{};
  std::array gaps{within, within};
  scenery.near({end.centre, end.centre}, within + ideal_dart, [&](const Wheel& wheel) {
    const double gap = distance(end.centre, wheel.now) - reach_of(wheel);
    if (gap >= gaps[1] || wheel.kind == Wheel::Kind::corner || wheel.block == end.block) return;
    if (overlaps(end, wheel) || route.ignores(wheel.piece())) return;
    if (!wheel.body().slides() && !end.tie.body->slides()) return;
    gaps[1] = gap;
    nearest[1] = &wheel;
    if (gap >= gaps[0]) return;
    std::swap(gaps[0], gaps[1]);
    std::swap(nearest[0], nearest[1]);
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
  if (is_new) row = Row(Row::Law::stop);
  row.state = row.force > 0 ? Row::State::between : Row::State::at_lower;
  step.rows.push_back(&row);
}

}  // namespace

void Fender::gather(const Scenery& scenery, const Route& route, const Node& end, Gathering& step) {
  const std::array last_wheels{std::exchange(off_wheels_[0].wheel, nullptr),
                               std::exchange(off_wheels_[1].wheel, nullptr)};
  const Body* last_table = std::exchange(table_, nullptr);
  if (end.tie.body == nullptr || end.rim != nullptr || end.hand) return;
  end_ = end.tie;
  const double within = forewarning + step_seconds * norm(end_.velocity());
  std::array wheels = nearest_wheels(scenery, route, end, within);
  // A wheel keeps its row.
  if (wheels[0] != last_wheels[0] && (wheels[0] == last_wheels[1] || wheels[1] == last_wheels[0]))
    std::swap(wheels[0], wheels[1]);
  for (std::size_t i = 0; i < wheels.size(); ++i) {
    OffWheel& off = off_wheels_[i];
    off.wheel = wheels[i];
    if (off.wheel == nullptr) continue;
    const bool is_new = off.wheel != last_wheels[i];
    const double room = std::min(distance(end.centre, off.wheel->now), off.wheel->radius + wheel_clearance);
    off.kept_distance = is_new ? room : std::max(off.kept_distance, room);
    raise(off.row, is_new, step);
  }

  if (end_.body->slides()) table_ = nearest_table(scenery, route, end, within);
  if (table_ == nullptr) return;
  const Vec local = table_->in_box(end.centre);
  const Vec out = table_->beyond_box(end.centre);
  table_normal_ = out.x > out.y ? Vec{std::copysign(1.0, local.x), 0} : Vec{0, std::copysign(1.0, local.y)};
  raise(off_table_, table_ != last_table, step);
}

void Fender::measure() {
  for (auto& [wheel, kept_distance, row] : off_wheels_) {
    if (wheel == nullptr) continue;
    const Vec at = end_.position();
    const Vec centre = wheel->centre.position();
    row.join(&wheel->body(), centre, *end_.body, at, unit(at - centre), distance(at, centre));
    row.line.gap = distance(at, centre) - kept_distance;
  }
  if (table_ != nullptr) {
    const Vec at = end_.position();
    const Vec local = table_->in_box(at);
    const Vec half = table_->outline->half_size;
    const Vec away = local - Vec{std::clamp(local.x, -half.x, half.x), std::clamp(local.y, -half.y, half.y)};
    const bool inside = away == Vec{};
    off_table_.join(nullptr, {}, *end_.body, at,
                    turned(inside ? table_normal_ : unit(away), table_->pose().facing));
    off_table_.line.gap =
        table_dip + (inside ? dot(table_normal_, local) - std::abs(dot(table_normal_, half)) : norm(away));
  }
}

}  // namespace ropelab::engine
