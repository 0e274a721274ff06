#include "edit/footprint.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/refitting.hpp"
#include "edit/ropes.hpp"
#include "equipment/dimensions.hpp"
#include "equipment/edges.hpp"
#include "say/edits.hpp"

namespace ropelab::edit {
namespace {

constexpr double least_half_size = 0.03;  // An anchor's plate, a spring's coils, or a hook.
constexpr double clearance = 0.06;        // Further than a port latches.
constexpr double footing = 0.025;         // By which generous boxes overlap, if one stands on the other.
constexpr double row_height = 0.02;
constexpr double longest_link = 0.1;  // A slanting rope is a chain of small boxes.
constexpr double most_links = 100;

void add_box(Point centre, Point half, std::vector<Box>& boxes) {
  half = {std::max(half.real(), least_half_size), std::max(half.imag(), least_half_size)};
  boxes.push_back({centre - half, centre + half});
}

void add_line(Point from, Point to, std::vector<Box>& boxes) {
  const int links = static_cast<int>(std::clamp(std::abs(to - from) / longest_link, 1.0, most_links));
  const Point link = (to - from) / static_cast<double>(links);
  const Point half = Point(std::abs(link.real()), std::abs(link.imag())) / 2.0;
  for (int i = 0; i < links; ++i) add_box(from + (i + 0.5) * link, half, boxes);
}

void add_footprint(const Part& part, std::vector<Box>& boxes) {
  const proto::PieceState& state = *part.state;
  if (!part.flexible()) {
    const auto [low, high] = engine::dimensions_of(part.piece, part.tilt()).room;
    const Point half = Point(high.x - low.x, high.y - low.y) / 2.0;
    return add_box(part.position() + Point(low.x, low.y) + half, half, boxes);
  }
  if (part.is(Trait::BEADED)) {
    for (int i = 2; i < state.bodies_size(); ++i)
      add_line(point(state.bodies(i - 1)), point(state.bodies(i)), boxes);
    return;
  }
  if (!part.is(Trait::CORD)) return add_line(part.ends()[0], part.ends()[1], boxes);
  const auto& route = state.rope().route();
  for (int i = part.is(Trait::CLOSED) ? 0 : 1; i < route.size(); ++i) {
    add_line(departure(route[(i + route.size() - 1) % route.size()]), arrival(route[i]), boxes);
  }
  for (const proto::Slack& slack : state.rope().slack()) {
    for (int i = 0; i < slack.x_size(); ++i) add_box({slack.x(i), slack.y(i)}, {}, boxes);
  }
}

std::vector<Box> footprints_on(const Benches& benches, bool with_writing) {
  std::vector<Box> boxes;
  for (const Draft* bench : benches) {
    for (const Part& part : bench->parts) {
      if (with_writing || !is_writing(part)) add_footprint(part, boxes);
    }
  }
  return boxes;
}

bool any_writing(const Draft& bench, const Ids& ids) {
  return std::ranges::any_of(ids, [&](const std::string& id) { return is_writing(bench.at(id)); });
}

Box shifts_within_edges(const Box& box, const Draft& bench) {
  return {Point(-limits::bench_half_width, engine::lowest_place(bench.settings)) - box.low,
          Point(limits::bench_half_width, limits::bench_height) - box.high};
}

// Of the shifts to the side that go with this rise, the least that is in none of the barred boxes.
// Those are in the order of their left edges.
std::optional<double> sidestep(const std::vector<Box>& barred, const Box& allowed, double rise) {
  std::optional<double> best;
  double from = allowed.low.real();
  const auto try_up_to = [&](double to) {
    to = std::min(to, allowed.high.real());
    if (from > to) return;
    const double shift = std::clamp(0.0, from, to);
    if (!best || std::abs(shift) <= std::abs(*best)) best = shift;
  };
  for (const Box& box : barred) {
    if (rise <= box.low.imag() || rise >= box.high.imag()) continue;
    try_up_to(box.low.real());
    from = std::max(from, box.high.real());
  }
  try_up_to(allowed.high.real());
  return best;
}

}  // namespace

Box bounds(const Draft& bench, const Ids& ids) {
  std::vector<Box> boxes;
  for (const std::string& id : ids) add_footprint(bench.at(id), boxes);
  Box all{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  for (const auto& [low, high] : boxes) {
    all.low = {std::min(all.low.real(), low.real()), std::min(all.low.imag(), low.imag())};
    all.high = {std::max(all.high.real(), high.real()), std::max(all.high.imag(), high.imag())};
  }
  return all;
}

bool is_writing(const Part& part) { return part.fixed() && engine::dimensions_of(part.piece).is_writing; }

Point way_to_room(const Draft& source, const Ids& ids, Point by, const Benches& benches) {
  const auto [low, high] = bounds(source, ids);
  const std::optional<Point> more = shift_to_room({low + by, high + by}, benches, any_writing(source, ids));
  if (!more) throw Refusal(say::bench_has_no_room());
  return by + *more;
}

bool fits_at(const Draft& source, const Ids& ids, Point by, const Benches& benches) {
  Box box = bounds(source, ids);
  box = {box.low + by + Point(0, footing), box.high + by};
  const auto overlaps = [&](const Box& other) {
    return box.low.real() < other.high.real() && other.low.real() < box.high.real() &&
           box.low.imag() < other.high.imag() && other.low.imag() < box.high.imag();
  };
  return std::max(-box.low.real(), box.high.real()) <= limits::bench_half_width &&
         std::ranges::none_of(footprints_on(benches, any_writing(source, ids)), overlaps);
}

std::optional<Point> shift_to_room(const Box& wanted, const Benches& benches, bool writing) {
  const Box outer = shifts_within_edges(wanted, *benches.front());
  const Point inside(std::min(std::max(0.0, outer.low.real()), outer.high.real()),
                     std::min(std::max(0.0, outer.low.imag()), outer.high.imag()));
  const Box box{wanted.low + inside, wanted.high + inside};
  // From here on, a box is a set of further shifts.
  const Box allowed{outer.low - inside, outer.high - inside};
  std::vector<Box> barred = footprints_on(benches, writing);
  const Point margin(clearance, clearance);
  for (Box& other : barred) other = {other.low - box.high - margin, other.high - box.low + margin};
  std::ranges::sort(barred, {}, [](const Box& other) { return other.low.real(); });

  std::optional<Point> best;
  for (int row = 0; row * row_height < (best ? std::abs(*best) : limits::bench_height); ++row) {
    for (const double rise : {row * row_height, -row * row_height}) {
      if (rise < allowed.low.imag() || rise > allowed.high.imag()) continue;
      const std::optional<double> side = sidestep(barred, allowed, rise);
      if (side && (!best || std::hypot(*side, rise) < std::abs(*best))) best = {*side, rise};
    }
  }
  return best ? std::optional(inside + *best) : std::nullopt;
}

}  // namespace ropelab::edit
