#include "mechanics/manifold.hpp"

#include "base/limits.hpp"

namespace ropelab::engine {
namespace {

// So that rounding does not choose between two faces that lie flat on each other.
constexpr double tied_within = 1e-8;

// How far each face of the first polygon, then of the second, is from the other polygon.
class FaceGaps {
 public:
  FaceGaps(const Outlines& polygons, const Poses& poses) {
    for (std::size_t own = 0; own < 2; ++own) {
      const Pose other{poses[own].to_local(poses[1 - own].origin),
                       unturned(poses[1 - own].facing, poses[own].facing)};
      for (const Face& face : polygons[own]->faces) {
        const Vec normal = unturned(face.normal, other.facing);
        double lowest = HUGE_VAL;
        for (const Face& edge : polygons[1 - own]->faces) lowest = std::min(lowest, dot(normal, edge.from));
        gaps_[size_] = lowest + dot(face.normal, other.origin) - dot(face.normal, face.from);
        widest_ = std::max(widest_, gaps_[size_++]);
      }
    }
  }

  std::size_t size() const { return size_; }
  double operator[](std::size_t face) const { return gaps_[face]; }
  double widest() const { return widest_; }

 private:
  std::array<double, 2 * limits::corners> gaps_{};
  std::size_t size_ = 0;
  double widest_ = -HUGE_VAL;
};

}  // namespace

Approach approach(const Outline& outline, const Pose& pose, Vec point) {
  if (outline.round()) {
    const double apart = distance(point, pose.origin);
    return {unit(point - pose.origin, {0, 1}), apart - outline.radius, apart};
  }
  const Vec local = pose.to_local(point);
  const auto beyond = [&](const Face& face) { return dot(face.normal, local - face.from); };
  const Face& face = *std::ranges::max_element(outline.faces, {}, beyond);
  const double share = share_along(face.from, face.to, local);
  if (beyond(face) <= 0 || (share > 0 && share < 1)) return {turned(face.normal, pose.facing), beyond(face)};
  const Vec away = local - outline.nearest(local);
  return {turned(unit(away, face.normal), pose.facing), norm(away), norm(away)};
}

double separation(const Outlines& outlines, const Poses& poses) {
  if (outlines[0]->parts().size() + outlines[1]->parts().size() > 2) {
    double least = HUGE_VAL;
    for (const Outline& one : outlines[0]->parts()) {
      for (const Outline& other : outlines[1]->parts())
        least = std::min(least, separation({&one, &other}, poses));
    }
    return least;
  }
  for (std::size_t disc = 0; disc < 2; ++disc) {
    if (outlines[disc]->round())
      return approach(*outlines[1 - disc], poses[1 - disc], poses[disc].origin).distance -
             outlines[disc]->radius;
  }
  return FaceGaps(outlines, poses).widest();
}

std::optional<Manifold> find_manifold(const Outlines& polygons, const Poses& early, const Poses& late,
                                      const Poses& at) {
  const FaceGaps before(polygons, early);
  const FaceGaps after(polygons, late);
  const double least = std::min(-seam, before.widest() - tied_within);
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] >= least && (!best || after[i] > after[*best] + tied_within)) best = i;
  }
  if (!best) return std::nullopt;

  const std::size_t own = *best < polygons[0]->faces.size() ? 0 : 1;
  const Face& face = polygons[own]->faces[*best - own * polygons[0]->faces.size()];
  Manifold manifold{.face = own, .normal = face.normal, .on_face = mix(face.from, face.to, 0.5)};
  const Pose& pose = at[own];
  const Pose& other_pose = at[1 - own];

  // The other's edge that is most turned towards the face, cut to the face's length.
  const Vec towards = unturned(turned(-face.normal, pose.facing), other_pose.facing);
  const Face& edge = *std::ranges::max_element(polygons[1 - own]->faces, {},
                                               [&](const Face& it) { return dot(it.normal, towards); });
  const std::array ends{edge.from, edge.to};
  const Vec along = left_of(face.normal);
  const double half = distance(face.from, face.to) / 2;
  std::array<double, 2> places{};
  for (std::size_t i = 0; i < 2; ++i)
    places[i] = dot(along, pose.to_local(other_pose.to_world(ends[i])) - manifold.on_face);
  if (std::ranges::min(places) >= half || std::ranges::max(places) <= -half) return std::nullopt;
  for (std::size_t i = 0; i < 2; ++i) {
    const double excess = places[i] - std::clamp(places[i], -half, half);
    manifold.points[i] =
        excess == 0 ? ends[i] : mix(ends[i], ends[1 - i], excess / (places[i] - places[1 - i]));
  }
  // A seam's overlap is none, or they would be pushed out of it.
  const double apart = std::min(0.0, before.widest());
  double lip = 0;
  for (const Vec point : manifold.points) {
    const Vec local = early[own].to_local(early[1 - own].to_world(point));
    lip = std::max(lip, apart - dot(face.normal, local - manifold.on_face));
  }
  if (lip > tied_within && lip <= seam) manifold.on_face -= lip * face.normal;
  return manifold;
}

}  // namespace ropelab::engine
