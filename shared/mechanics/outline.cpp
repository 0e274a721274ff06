#include "mechanics/outline.hpp"

#include "mechanics/path.hpp"
#include "mechanics/polygon.hpp"

namespace ropelab::engine {

Outline Outline::disc(double radius) {
  Outline disc;
  disc.radius = disc.outer_ = disc.inner_ = radius;
  return disc;
}

Outline Outline::box(double width, double height, Vec centre) {
  Outline box;
  const Vec half = box.half_size = {width / 2, height / 2};
  box.centre = centre;
  box.is_box_ = true;
  box.outer_ = norm(half) + norm(centre);
  box.inner_ = std::min(half.x, half.y);
  // Of two faces that are as good, the earlier is taken, so the long ones of a slab come first.
  for (const Vec normal : {Vec{0, 1}, Vec{0, -1}, Vec{1, 0}, Vec{-1, 0}}) {
    const auto corner = [&](Vec signs) { return centre + Vec{signs.x * half.x, signs.y * half.y}; };
    box.faces.push_back({corner(normal - left_of(normal)), corner(normal + left_of(normal)), normal});
  }
  return box;
}

void Outline::enclose(const std::vector<Vec>& places) {
  Bounds bounds;
  for (const Vec place : places) {
    bounds.include(place);
    outer_ = std::max(outer_, norm(place));
  }
  centre = mix(bounds.low, bounds.high, 0.5);
  half_size = bounds.high - centre;
}

Outline Outline::with_faces(const std::vector<Vec>& corners) {
  Outline polygon;
  polygon.enclose(corners);
  polygon.inner_ = HUGE_VAL;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec from = corners[i];
    const Vec to = corners[(i + 1) % corners.size()];
    const Vec normal = -left_of(unit(to - from));
    polygon.faces.push_back({from, to, normal});
    double width = 0;
    for (const Vec corner : corners) width = std::max(width, dot(normal, from - corner));
    polygon.inner_ = std::min(polygon.inner_, width / 2);
  }
  return polygon;
}

Outline Outline::polygon(const std::vector<Vec>& corners) {
  Outline whole = with_faces(corners);
  const std::vector<Corners> parts = convex_parts(corners);
  if (parts.size() > 1) std::ranges::transform(parts, std::back_inserter(whole.parts_), with_faces);
  return whole;
}

Outline Outline::along(Path path) {
  Outline track;
  track.enclose(path.extremes());
  track.inner_ = path.thickness() / 2;
  track.path = std::make_shared<const Path>(std::move(path));
  return track;
}

double Outline::half_width(Vec along) const {
  if (round()) return radius;
  const auto reach = [&](const Face& face) { return dot(along, face.from); };
  const auto [least, most] = std::ranges::minmax(faces, {}, reach);
  return (reach(most) - reach(least)) / 2;
}

Vec Outline::nearest(Vec local) const {
  if (round()) return at_most(local, radius);
  if (path) return path->nearest(local);
  int turns = 0;
  Vec best{HUGE_VAL, HUGE_VAL};
  for (const Face& face : faces) {
    turns += winding(face.from - local, face.to - local);
    const double beyond = dot(face.normal, local - face.from);
    const double share = share_along(face.from, face.to, local);
    const Vec place = share <= 0 ? face.from : share >= 1 ? face.to : local - beyond * face.normal;
    if (distance(place, local) < distance(best, local)) best = place;
  }
  return turns != 0 ? local : best;
}

}  // namespace ropelab::engine
