#include "mechanics/path.hpp"

#include <ranges>

#include "mechanics/outline.hpp"

namespace ropelab::engine {
namespace {

constexpr double usual_thickness = 0.02;
constexpr double quarter_turn = pi / 2;
constexpr double closing_gap = 1e-6;  // Metres and radians, between the ends of a ring.
constexpr double turn_of_chord = 0.1;
constexpr double half_turn_or_so = pi + 0.02;

}  // namespace

Bend::Rise Bend::rise_to(Vec place) const {
  const Vec across = left_of(start.facing);
  if (turn == 0) return {across, dot(across, place - start.origin)};
  const double apart = distance(place, centre);
  const double side = turn > 0 ? -1 : 1;
  return {unit(side * (place - centre), across), side * (apart - radius), apart};
}

Path::Path(const std::vector<Stretch>& stretches) : thickness_(usual_thickness) {
  for (const Stretch& stretch : stretches) {
    if (stretch.turn < 0) thickness_ = std::min(thickness_, stretch.radius);
  }
  Pose at;
  for (const Stretch& stretch : stretches) lay(at, stretch, true);
  const bool ring = shorter_than(at.origin, closing_gap) && distance(at.facing, {1, 0}) < closing_gap;
  const std::size_t front_bends = bends_.size();
  if (ring) {
    close(0);
    at = {{0, -thickness_}, {-1, 0}};
  } else {
    lay_end(at);
  }
  for (const Stretch& stretch : std::views::reverse(stretches))
    lay(at, {stretch.length, stretch.radius + std::copysign(thickness_, stretch.turn), -stretch.turn}, false);
  if (!ring) lay_end(at);
  close(ring ? front_bends : 0);
}

void Path::lay(Pose& at, Stretch stretch, bool front) {
  const int count = std::max(1, static_cast<int>(std::ceil(std::abs(stretch.turn) / quarter_turn - 1e-9)));
  for (int i = 0; i < count; ++i) {
    Bend bend{.start = at, .length = stretch.length, .turn = stretch.turn / count, .front = front};
    if (bend.turn == 0) {
      at.origin += bend.length * at.facing;
    } else {
      const double leftward = std::copysign(stretch.radius, bend.turn);
      bend.radius = stretch.radius;
      bend.length = leftward * bend.turn;
      bend.centre = at.to_world({0, leftward});
      at.facing = turned(at.facing, heading(bend.turn));
      at.origin = bend.centre - leftward * left_of(at.facing);
    }
    bend.end = at;
    bends_.push_back(bend);
  }
}

void Path::lay_end(Pose& at) {
  lay(at, {.turn = -quarter_turn}, false);
  lay(at, {.length = thickness_}, false);
  bends_.back().butt = true;
  lay(at, {.turn = -quarter_turn}, false);
}

void Path::close(std::size_t first) {
  for (std::size_t i = first; i < bends_.size(); ++i) {
    bends_[i].next = i + 1 < bends_.size() ? i + 1 : first;
    bends_[bends_[i].next].previous = i;
  }
  bends_.back().end = bends_[first].start;  // So that rounding leaves no place to neither.
}

std::vector<Vec> Path::extremes() const {
  std::vector<Vec> places;
  for (const Bend& bend : bends_) {
    places.push_back(bend.start.origin);
    for (const Vec axis : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
      const Vec place = bend.centre + bend.radius * axis;
      if (bend.radius > 0 && bend.faces(place)) places.push_back(place);
    }
  }
  return places;
}

std::vector<std::vector<Vec>> Path::loops() const {
  std::vector<std::vector<Vec>> loops;
  for (const Bend& bend : bends_) {
    if (&bends_[bend.previous] > &bend) loops.emplace_back();
    const int count = bend.radius > 0 ? static_cast<int>(std::ceil(std::abs(bend.turn) / turn_of_chord)) : 1;
    for (int i = 0; i < count; ++i)
      loops.back().push_back(bend.centre +
                             turned(bend.start.origin - bend.centre, heading(bend.turn * i / count)));
  }
  std::ranges::for_each(loops, std::ranges::reverse);
  return loops;
}

Vec Path::nearest(Vec place) const {
  Vec best = bends_.front().start.origin;
  for (const Bend& bend : bends_) {
    if (!bend.faces(place)) continue;
    const Bend::Rise rise = bend.rise_to(place);
    if (!bend.butt && rise.height <= 0 && rise.height >= -thickness_) return place;
    if (std::abs(rise.height) < distance(best, place)) best = place - rise.height * rise.normal;
  }
  return best;
}

std::size_t Path::walk(std::size_t from, Vec place, bool round_corners) const {
  const bool forwards = bends_[from].ends_before(place);
  for (std::size_t count = 0; count < bends_.size(); ++count) {
    const Bend& bend = bends_[from];
    if (bend.ends_before(place) != forwards || bend.begins_after(place) == forwards) break;
    const std::size_t further = forwards ? bend.next : bend.previous;
    if (bends_[further].sharp() && !round_corners) break;
    from = further;
  }
  return from;
}

bool Path::at_brink(std::size_t bend, Vec place) const {
  const Bend& it = bends_[bend];
  const Bend& beyond = bends_[it.ends_before(place) ? it.next : it.previous];
  return !it.butt && beyond.sharp() && shorter_than(place - beyond.centre, 2 * seam);
}

bool Path::leads(Station from, Station to, double way) const {
  if (from.bend == to.bend) return true;
  const auto onwards = [&](Station first, Station last) {
    double turned = -first.turned;
    double least = 0;
    double most = 0;
    double gone = 0;
    const auto near_after = [&](double turn) {
      turned += turn;
      least = std::min(least, turned);
      most = std::max(most, turned);
      return most - least < half_turn_or_so || gone < way;
    };
    for (std::size_t i = first.bend; i != last.bend; i = bends_[i].next) {
      gone += bends_[i].length;
      if (!near_after(bends_[i].turn) || bends_[i].next == first.bend) return false;
    }
    gone += bends_[last.bend].length;
    return near_after(last.turned);
  };
  return onwards(from, to) || onwards(to, from);
}

}  // namespace ropelab::engine
