#include "mechanics/manifold.hpp"

namespace ropelab::engine {
namespace {

// A lower lip than this is a seam, and is slid over.
constexpr double seam = 2e-4;
// So that rounding does not choose between two faces that lie flat on each other.
constexpr double tied_within = 1e-8;

constexpr std::array<Vec, 4> normals{Vec{0, 1}, Vec{0, -1}, Vec{1, 0}, Vec{-1, 0}};

// How far each face of the first box, then of the second, is from the other box.
std::array<double, 8> face_gaps(const Outlines& boxes, const Poses& poses) {
  std::array<double, 8> gaps{};
  const Vec facing = unturned(poses[1].facing, poses[0].facing);
  const double along = std::abs(facing.x);
  const double across = std::abs(facing.y);
  for (std::size_t own = 0; own < 2; ++own) {
    const Outline& box = *boxes[own];
    const Outline& other = *boxes[1 - own];
    const Vec offset = poses[own].to_local(poses[1 - own].to_world(other.centre)) - box.centre;
    const Vec room = box.half_size + Vec{along * other.half_size.x + across * other.half_size.y,
                                         across * other.half_size.x + along * other.half_size.y};
    gaps[4 * own] = offset.y - room.y;
    gaps[4 * own + 1] = -offset.y - room.y;
    gaps[4 * own + 2] = offset.x - room.x;
    gaps[4 * own + 3] = -offset.x - room.x;
  }
  return gaps;
}

double extent(const Outline& box, Vec axis) { return std::abs(dot(axis, box.half_size)); }

}  // namespace

Approach approach(const Outline& outline, const Pose& pose, Vec point) {
  if (outline.round()) {
    const double apart = distance(point, pose.origin);
    return {unit(point - pose.origin, {0, 1}), apart - outline.radius, apart};
  }
  const Vec local = pose.to_local(point) - outline.centre;
  const Vec sides{std::copysign(1.0, local.x), std::copysign(1.0, local.y)};
  const Vec beyond = Vec{std::abs(local.x), std::abs(local.y)} - outline.half_size;
  if (beyond.x > 0 && beyond.y > 0) {
    const double apart = norm(beyond);
    return {turned(Vec{sides.x * beyond.x, sides.y * beyond.y} / apart, pose.facing), apart, apart};
  }
  return {turned(beyond.x > beyond.y ? Vec{sides.x, 0} : Vec{0, sides.y}, pose.facing),
          std::max(beyond.x, beyond.y)};
}

double separation(const Outlines& outlines, const Poses& poses) {
  for (std::size_t disc = 0; disc < 2; ++disc) {
    if (outlines[disc]->round())
      return approach(*outlines[1 - disc], poses[1 - disc], poses[disc].origin).distance -
             outlines[disc]->radius;
  }
  return std::ranges::max(face_gaps(outlines, poses));
}

std::optional<Manifold> find_manifold(const Outlines& boxes, const Poses& early, const Poses& late,
                                      const Poses& at) {
  const std::array before = face_gaps(boxes, early);
  const std::array after = face_gaps(boxes, late);
  const double least = std::min(-seam, std::ranges::max(before) - tied_within);
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] >= least && (!best || after[i] > after[*best] + tied_within)) best = i;
  }
  if (!best) return std::nullopt;

  Manifold manifold{.face = *best / 4, .normal = normals[*best % 4]};
  const Outline& box = *boxes[manifold.face];
  const Outline& other = *boxes[1 - manifold.face];
  const Pose& pose = at[manifold.face];
  const Pose& other_pose = at[1 - manifold.face];
  manifold.on_face = box.centre + extent(box, manifold.normal) * manifold.normal;

  // The other box's edge that is most turned towards the face, cut to the face's length.
  const Vec towards = unturned(turned(-manifold.normal, pose.facing), other_pose.facing);
  const Vec outward = std::ranges::max(normals, {}, [&](Vec normal) { return dot(normal, towards); });
  const Vec middle = other.centre + extent(other, outward) * outward;
  const Vec half_edge = extent(other, left_of(outward)) * left_of(outward);
  const std::array ends{middle - half_edge, middle + half_edge};
  const Vec along = left_of(manifold.normal);
  const double half = extent(box, along);
  std::array<double, 2> places{};
  for (std::size_t i = 0; i < 2; ++i)
    places[i] = dot(along, pose.to_local(other_pose.to_world(ends[i])) - box.centre);
  if (std::ranges::min(places) >= half || std::ranges::max(places) <= -half) return std::nullopt;
  for (std::size_t i = 0; i < 2; ++i) {
    const double excess = places[i] - std::clamp(places[i], -half, half);
    manifold.points[i] = mix(ends[i], ends[1 - i], excess / (places[i] - places[1 - i]));
  }
  // A seam's overlap is none, or they would be pushed out of it.
  const double apart = std::min(0.0, std::ranges::max(before));
  double lip = 0;
  for (const Vec point : manifold.points) {
    const Vec local = early[manifold.face].to_local(early[1 - manifold.face].to_world(point));
    lip = std::max(lip, apart - dot(manifold.normal, local - manifold.on_face));
  }
  if (lip > tied_within && lip <= seam) manifold.on_face -= lip * manifold.normal;
  return manifold;
}

}  // namespace ropelab::engine
