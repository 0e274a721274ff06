// How near outlines are that stand still, and the faces on which things stand.
#pragma once

#include <optional>

#include "mechanics/body.hpp"

namespace ropelab::engine {

// An outline in its place.
struct Figure {
  const Outline* outline = nullptr;
  Pose pose;

  double lowest_along(Vec direction) const;  // Of a disc or a polygon.
};

inline Figure figure_of(const Body& body) { return {&*body.outline, body.pose()}; }

struct Nearness {
  double gap = HUGE_VAL;  // Negative if they overlap.
  Vec normal;             // From the first to the second.
};

Nearness nearness(const Figure& figure, Vec point);
Nearness nearness(const Figure& one, const Figure& other);

// A place on a polygon's face, or on one of a track's bends.
struct Tread {
  std::size_t face = 0;
  double along = 0;  // From the middle of the face, or the start of the bend.

  Pose on(const Figure& figure) const;  // Its y axis points out of the figure.
  // The same place once an outline has been reshaped, and no nearer to an end than it was, or than `margin`.
  std::optional<Tread> after(const Outline& was, const Outline& now, double margin) const;
};

// The one nearest to a point, of those whose normal has at least that much `agreement` with a direction.
std::optional<Tread> tread_near(const Figure& figure, Vec point, Vec direction, double agreement);

}  // namespace ropelab::engine
