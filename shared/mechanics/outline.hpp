#pragma once

#include <memory>
#include <span>
#include <vector>

#include "mechanics/vec.hpp"

namespace ropelab::engine {

class Path;

// A lower lip than this is a seam, and is slid over.
inline constexpr double seam = 2e-4;

// A polygon's edge. It runs anticlockwise, so the outside is to its right.
struct Face {
  Vec from;
  Vec to;
  Vec normal;
};

// What a body collides as: a disc round its origin, a convex polygon, several of those, or a track's path.
class Outline {
 public:
  static Outline disc(double radius);
  static Outline box(double width, double height, Vec centre = {});
  // Its corners run anticlockwise, and its edges do not cross.
  static Outline polygon(const std::vector<Vec>& corners);
  static Outline along(Path path);

  bool round() const { return radius > 0; }
  bool is_box() const { return is_box_; }
  // The outlines that meet others: itself, unless it is a concave polygon.
  std::span<const Outline> parts() const { return parts_.empty() ? std::span(this, 1) : parts_; }
  double outer_radius() const { return outer_; }  // From the body's origin.
  double inner_radius() const { return inner_; }  // Half of its least width.
  double half_width(Vec along) const;
  // A place that is inside it is its own nearest.
  Vec nearest(Vec local) const;

  double radius = 0;
  Vec half_size;  // These two are of the box round it, unless it is a disc.
  Vec centre;
  std::vector<Face> faces;
  std::shared_ptr<const Path> path;

 private:
  static Outline with_faces(const std::vector<Vec>& corners);
  void enclose(const std::vector<Vec>& places);

  std::vector<Outline> parts_;
  bool is_box_ = false;
  double outer_ = 0;
  double inner_ = 0;
};

}  // namespace ropelab::engine
