#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ropelab::engine {

inline constexpr double pi = std::numbers::pi;
inline constexpr double full_turn = 2 * pi;

// The one nearer to zero, or zero if they differ in sign.
inline double lesser(double a, double b) { return a * b <= 0 ? 0 : std::abs(a) < std::abs(b) ? a : b; }

struct Vec {
  double x = 0;
  double y = 0;

  Vec& operator+=(Vec other) { return *this = {x + other.x, y + other.y}; }
  Vec& operator-=(Vec other) { return *this = {x - other.x, y - other.y}; }
  bool operator==(const Vec&) const = default;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
inline Vec operator-(Vec a) { return {-a.x, -a.y}; }
inline Vec operator*(double k, Vec a) { return {k * a.x, k * a.y}; }
inline Vec operator/(Vec a, double k) { return (1 / k) * a; }

inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline double norm(Vec a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec a, Vec b) { return norm(a - b); }
inline Vec left_of(Vec a) { return {-a.y, a.x}; }
inline Vec mix(Vec a, Vec b, double share) { return a + share * (b - a); }

inline Vec unit(Vec a, Vec otherwise = {1, 0}) {
  const double size = norm(a);
  return size > 1e-12 ? a / size : otherwise;
}

inline bool shorter_than(Vec a, double size) { return dot(a, a) < size * size; }
inline Vec at_most(Vec a, double size) { return dot(a, a) > size * size ? size * unit(a) : a; }

inline Vec heading(double angle) { return {std::cos(angle), std::sin(angle)}; }
inline double angle_of(Vec a) { return std::atan2(a.y, a.x); }
inline double angle_between(Vec from, Vec to) { return std::atan2(cross(from, to), dot(from, to)); }

// Turns by the angle of the unit vector `facing`, and back.
inline Vec turned(Vec a, Vec facing) { return a.x * facing + a.y * left_of(facing); }
inline Vec unturned(Vec a, Vec facing) { return {dot(a, facing), cross(facing, a)}; }

// How far along a segment, from 0 to 1, its nearest point to `point` lies.
inline double share_along(Vec from, Vec to, Vec point) {
  const Vec edge = to - from;
  const double square = dot(edge, edge);
  return square > 0 ? std::clamp(dot(point - from, edge) / square, 0.0, 1.0) : 0;
}

inline double distance_to_segment(Vec from, Vec to, Vec point) {
  return distance(mix(from, to, share_along(from, to, point)), point);
}

// Whether a segment enters a box round the origin.
inline bool enters_box(Vec from, Vec to, Vec half) {
  const Vec middle = mix(from, to, 0.5);
  const Vec arm = to - middle;
  return std::abs(middle.x) < half.x + std::abs(arm.x) && std::abs(middle.y) < half.y + std::abs(arm.y) &&
         std::abs(cross(middle, arm)) <= half.x * std::abs(arm.y) + half.y * std::abs(arm.x);
}

// Summed over a closed polygon's edges, this counts its anticlockwise turns round the origin.
inline int winding(Vec from, Vec to) {
  if (from.y <= 0) return to.y > 0 && cross(from, to) > 0 ? 1 : 0;
  return to.y <= 0 && cross(from, to) < 0 ? -1 : 0;
}

// A segment moved. Returns 1 if that took the origin from its left to its right, -1 for the reverse.
inline int swept_over_origin(Vec old_from, Vec old_to, Vec from, Vec to) {
  return winding(old_from, old_to) + winding(old_to, to) + winding(to, from) + winding(from, old_from);
}

struct Pose {
  Vec origin;
  Vec facing{1, 0};

  Vec to_world(Vec local) const { return origin + turned(local, facing); }
  Vec to_local(Vec world) const { return unturned(world - origin, facing); }
};

struct Bounds {
  Vec low{HUGE_VAL, HUGE_VAL};
  Vec high{-HUGE_VAL, -HUGE_VAL};

  void include(Vec point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  bool near(Vec point, double margin) const {
    return point.x >= low.x - margin && point.x <= high.x + margin && point.y >= low.y - margin &&
           point.y <= high.y + margin;
  }
};

}  // namespace ropelab::engine
