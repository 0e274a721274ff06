// Where two outlines meet, in double precision.
#pragma once

#include <array>
#include <optional>

#include "mechanics/body.hpp"

namespace ropelab::engine {

using Poses = std::array<Pose, 2>;
using Outlines = std::array<const Outline*, 2>;

// The face of one convex polygon and two points of another, each in its own frame, so that it holds while
// they move.
struct Manifold {
  std::size_t face = 0;  // Which of the two has the face.
  Vec normal;
  Vec on_face;
  std::array<Vec, 2> points;
};

// Negative if they overlap. Between the corners of two polygons it is less than the distance.
double separation(const Outlines& outlines, const Poses& poses);

// For two convex polygons that move from `early` to `late`: the face that parts them the longest, and what
// lies over it in the poses `at`. Nothing if they only pass each other.
std::optional<Manifold> find_manifold(const Outlines& polygons, const Poses& early, const Poses& late,
                                      const Poses& at);

// From a convex outline to a point outside or inside it.
struct Approach {
  Vec normal;
  double distance = 0;
  double radius = 0;  // About which the normal turns as the point moves; zero over a face.
};
Approach approach(const Outline& outline, const Pose& pose, Vec point);

}  // namespace ropelab::engine
