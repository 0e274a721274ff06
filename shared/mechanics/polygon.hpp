// The geometry of a flat shape that is given by its corners.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "mechanics/vec.hpp"

namespace ropelab::engine {

using Corners = std::vector<Vec>;

// Two edges that cross or touch, each by the corner at which it begins. A repeated corner makes no edge.
std::optional<std::pair<std::size_t, std::size_t>> find_crossing(const Corners& corners);

// The same shape, anticlockwise, without the corners that repeat or lie in line.
Corners tidied(Corners corners);

// Of a uniform sheet.
struct Sheet {
  double area = 0;  // Negative if the corners run clockwise.
  Vec centre;
  double spread = 0;  // The moment of inertia about its centre, for each kilogram.
};
Sheet sheet_of(const Corners& corners);

// Cuts a tidied shape along lines between its corners.
std::vector<Corners> convex_parts(const Corners& corners);

}  // namespace ropelab::engine
