#include "mechanics/polygon.hpp"

namespace ropelab::engine {
namespace {

constexpr double same_place = 1e-9;

Vec after(const Corners& corners, std::size_t i) { return corners[(i + 1) % corners.size()]; }
Vec before(const Corners& corners, std::size_t i) {
  return corners[(i + corners.size() - 1) % corners.size()];
}

// Positive where an anticlockwise shape is convex.
double turn_at(const Corners& corners, std::size_t i) {
  return angle_between(corners[i] - before(corners, i), after(corners, i) - corners[i]);
}

bool segments_meet(Vec a, Vec b, Vec c, Vec d) {
  const bool crosses =
      cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
  return crosses || std::min({distance_to_segment(a, b, c), distance_to_segment(a, b, d),
                              distance_to_segment(c, d, a), distance_to_segment(c, d, b)}) < same_place;
}

// Whether the line between two corners runs inside the shape, and touches it nowhere else.
bool is_diagonal(const Corners& corners, std::size_t from, std::size_t to) {
  const Vec a = corners[from];
  const Vec b = corners[to];
  const Vec middle = mix(a, b, 0.5);
  const Vec inset = 1e-6 * unit(b - a);
  int turns = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (segments_meet(a + inset, b - inset, corners[i], after(corners, i))) return false;
    turns += winding(corners[i] - middle, after(corners, i) - middle);
  }
  return turns != 0;
}

Corners stretch_of(const Corners& corners, std::size_t from, std::size_t to) {
  Corners part{corners[from]};
  for (std::size_t i = from; i != to; i = (i + 1) % corners.size()) part.push_back(after(corners, i));
  return part;
}

}  // namespace

std::optional<std::pair<std::size_t, std::size_t>> find_crossing(const Corners& corners) {
  std::vector<std::size_t> edges;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (distance(corners[i], after(corners, i)) > same_place) edges.push_back(i);
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t j = i + 2; j < edges.size() - (i == 0 ? 1 : 0); ++j) {
      if (segments_meet(corners[edges[i]], after(corners, edges[i]), corners[edges[j]],
                        after(corners, edges[j])))
        return std::pair(edges[i], edges[j]);
    }
  }
  return std::nullopt;
}

Corners tidied(Corners corners) {
  if (sheet_of(corners).area < 0) std::ranges::reverse(corners);
  for (std::size_t i = 0; i < corners.size() && corners.size() > 2;) {
    if (distance_to_segment(before(corners, i), after(corners, i), corners[i]) > same_place) {
      ++i;
    } else {
      corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
      i = 0;
    }
  }
  return corners;
}

Sheet sheet_of(const Corners& corners) {
  double area = 0;
  Vec moment;
  double second_moment = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec a = corners[i] - corners[0];
    const Vec b = after(corners, i) - corners[0];
    const double triangle = cross(a, b) / 2;
    area += triangle;
    moment += triangle / 3 * (a + b);
    second_moment += triangle * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
  }
  if (area == 0) return {};
  const Vec centre = moment / area;
  return {area, corners[0] + centre, second_moment / area - dot(centre, centre)};
}

// From a hollow corner, the cut that halves its angle best leaves the fewest slivers.
std::vector<Corners> convex_parts(const Corners& corners) {
  for (std::size_t hollow = 0; hollow < corners.size(); ++hollow) {
    if (turn_at(corners, hollow) >= 0) continue;
    const Vec at = corners[hollow];
    const Vec inward = unit(at - before(corners, hollow)) + unit(at - after(corners, hollow));
    const auto aim = [&](std::size_t i) { return dot(inward, unit(corners[i] - at)); };
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (i != hollow && (!best || aim(i) > aim(*best)) && is_diagonal(corners, hollow, i)) best = i;
    }
    if (!best) continue;
    std::vector<Corners> parts = convex_parts(tidied(stretch_of(corners, hollow, *best)));
    std::ranges::move(convex_parts(tidied(stretch_of(corners, *best, hollow))), std::back_inserter(parts));
    return parts;
  }
  return {corners};
}

}  // namespace ropelab::engine
