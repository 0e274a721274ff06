#include "world/nearness.hpp"

#include "mechanics/manifold.hpp"
#include "mechanics/path.hpp"

namespace ropelab::engine {
namespace {

Nearness nearer(const Nearness& one, const Nearness& other) { return other.gap < one.gap ? other : one; }
Nearness reversed(const Nearness& near) { return {near.gap, -near.normal}; }

// Across the face of one convex polygon that parts it the most from another.
Nearness across_faces(const Figure& one, const Figure& other) {
  Nearness widest{-HUGE_VAL};
  for (const Face& face : one.outline->faces) {
    const Vec normal = turned(face.normal, one.pose.facing);
    const double gap = other.lowest_along(normal) - dot(normal, one.pose.to_world(face.from));
    if (gap > widest.gap) widest = {gap, normal};
  }
  return widest;
}

Nearness between_polygons(const Figure& one, const Figure& other) {
  constexpr double tied = 1e-12;
  const Nearness own = across_faces(one, other);
  const Nearness others = reversed(across_faces(other, one));
  return others.gap > own.gap + tied ? others : own;
}

// A polygon meets a track with a corner, or with a face on a bend that bulges.
Nearness track_to_polygon(const Figure& track, const Figure& polygon) {
  Nearness least;
  for (const Face& face : polygon.outline->faces)
    least = nearer(least, nearness(track, polygon.pose.to_world(face.from)));
  for (const Bend& bend : track.outline->path->bends()) {
    if (bend.turn >= 0) continue;
    const Vec centre = track.pose.to_world(bend.centre);
    const Nearness back = nearness(polygon, centre);
    if (bend.sharp()) {
      least = nearer(least, reversed(back));
    } else if (back.gap > 0) {
      least = nearer(least, nearness(track, centre - back.gap * back.normal));
    }
  }
  return least;
}

Pose along_bend(const Bend& bend, double along) {
  if (bend.turn == 0) return {bend.start.to_world({along, 0}), bend.start.facing};
  const Vec turn = heading(bend.turn * along / bend.length);
  return {bend.centre + turned(bend.start.origin - bend.centre, turn), turned(bend.start.facing, turn)};
}

double way_along(const Bend& bend, Vec local) {
  if (bend.turn == 0) return bend.start.to_local(local).x;
  return angle_between(bend.start.origin - bend.centre, local - bend.centre) / bend.turn * bend.length;
}

double length_of(const Face& face) { return distance(face.from, face.to); }

}  // namespace

double Figure::lowest_along(Vec direction) const {
  double lowest = dot(direction, pose.origin) - outline->radius;
  if (!outline->round()) lowest = HUGE_VAL;
  for (const Face& face : outline->faces) lowest = std::min(lowest, dot(direction, pose.to_world(face.from)));
  return lowest;
}

Nearness nearness(const Figure& figure, Vec point) {
  Nearness least;
  if (!figure.outline->path) {
    for (const Outline& part : figure.outline->parts()) {
      const Approach way = approach(part, figure.pose, point);
      least = nearer(least, {way.distance, way.normal});
    }
    return least;
  }
  const Vec local = figure.pose.to_local(point);
  for (const Bend& bend : figure.outline->path->bends()) {
    const Bend::Rise rise = bend.rise_to(local);
    if (bend.faces(local) && std::abs(rise.height) < std::abs(least.gap))
      least = {rise.height, turned(rise.normal, figure.pose.facing)};
  }
  return least;
}

Nearness nearness(const Figure& one, const Figure& other) {
  if (other.outline->round()) {
    const Nearness centre = nearness(one, other.pose.origin);
    return {centre.gap - other.outline->radius, centre.normal};
  }
  if (one.outline->path) return other.outline->path ? Nearness{} : track_to_polygon(one, other);
  if (one.outline->round() || other.outline->path) return reversed(nearness(other, one));
  Nearness least;
  for (const Outline& own : one.outline->parts()) {
    for (const Outline& others : other.outline->parts())
      least = nearer(least, between_polygons({&own, one.pose}, {&others, other.pose}));
  }
  return least;
}

Pose Tread::on(const Figure& figure) const {
  Pose local;
  if (figure.outline->path) {
    local = along_bend(figure.outline->path->bends()[face], along);
  } else {
    const Face& edge = figure.outline->faces[face];
    local.facing = -left_of(edge.normal);
    local.origin = mix(edge.from, edge.to, 0.5) + along * local.facing;
  }
  return {figure.pose.to_world(local.origin), turned(local.facing, figure.pose.facing)};
}

std::optional<Tread> Tread::after(const Outline& was, const Outline& now, double margin) const {
  if (!was.path || !now.path) {
    if (was.faces.size() != now.faces.size()) return std::nullopt;
    const double kept = std::min(margin, length_of(was.faces[face]) / 2 - std::abs(along));
    const double most = std::max(0.0, length_of(now.faces[face]) / 2 - kept);
    return Tread{face, std::clamp(along, -most, most)};
  }
  const Bend& old = was.path->bends()[face];
  const std::vector<Bend>& bends = now.path->bends();
  if (!old.front && bends.size() != was.path->bends().size()) return std::nullopt;
  const auto fronts = static_cast<std::size_t>(std::ranges::count_if(bends, &Bend::front));
  const std::size_t index = old.front ? std::min(face, fronts - 1) : face;
  const double length = bends[index].length;
  if (length == 0) return std::nullopt;
  if (old.turn != 0) return Tread{index, along * length / old.length};
  return Tread{index, std::min(along, std::max(length / 2, length - std::min(margin, old.length - along)))};
}

std::optional<Tread> tread_near(const Figure& figure, Vec point, Vec direction, double agreement) {
  const Vec local = figure.pose.to_local(point);
  std::optional<Tread> nearest;
  double least = HUGE_VAL;
  // Beyond a face's end, the tread goes on straight, but is that much further away.
  const auto consider = [&](std::size_t face, double along, double within) {
    const Pose pose = Tread{face, within}.on(figure);
    const double apart = distance(pose.origin, point);
    if (dot(left_of(pose.facing), direction) < agreement || apart >= least) return;
    least = apart;
    nearest = Tread{face, along};
  };
  for (std::size_t i = 0; i < figure.outline->faces.size(); ++i) {
    const Face& face = figure.outline->faces[i];
    const double along = cross(local - mix(face.from, face.to, 0.5), face.normal);
    consider(i, along, std::clamp(along, -length_of(face) / 2, length_of(face) / 2));
  }
  for (std::size_t i = 0; figure.outline->path && i < figure.outline->path->bends().size(); ++i) {
    const Bend& bend = figure.outline->path->bends()[i];
    if (bend.sharp() || bend.butt) continue;
    const double along = way_along(bend, local);
    const double within = std::clamp(along, 0.0, bend.length);
    consider(i, bend.turn == 0 ? along : within, within);
  }
  return nearest;
}

}  // namespace ropelab::engine
