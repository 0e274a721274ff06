#include "mechanics/convex_contact.hpp"

#include <utility>

#include "mechanics/impact.hpp"

namespace ropelab::engine {
namespace {

constexpr double worst_lip = 3e-4;

}  // namespace

ConvexContact::ConvexContact(const std::array<Body*, 2>& bodies, const Outlines& outlines,
                             const Surface& surface)
    : Contact(*bodies[0], *bodies[1], surface), outlines_(outlines) {
  const auto rank = [](const Outline* outline) {
    return std::pair(outline->round(), -outline->outer_radius());
  };
  if (rank(outlines_[1]) < rank(outlines_[0])) {
    std::swap(bodies_[0], bodies_[1]);
    std::swap(outlines_[0], outlines_[1]);
  }
  patch_ = &add_patch(round() ? 1 : 2);
}

Poses ConvexContact::unsqueezed() const {
  Poses apart = poses();
  apart[1].origin += squeeze() * parting_;
  return apart;
}

double ConvexContact::overlap() const {
  return std::max(0.0, squeeze() * norm(parting_) - separation(outlines_, unsqueezed()));
}

void ConvexContact::find(double seconds) {
  Patch& patch = *patch_;
  start_ = unsqueezed();
  start_angles_ = {bodies_[0]->angle.position, bodies_[1]->angle.position};
  start_separation_ = separation(outlines_, start_);
  // A wheel that nears a seam is all but on the next table's corner, which it will never press.
  const double near = round() && patch.presses[0].force == 0 ? closed_gap : touching_gap;
  const bool timed = patch.presses[0].restitution > 0 || patch.touching;
  const bool squeezed = squeeze() > 0 && overlap() > 0;
  on_face_ = round() && squeezed && finds_face_under_disc(start_);
  if (!squeezed && start_separation_ > near + (timed ? top_speed() * instant_seconds : 0)) {
    if (patch.touching) patch.part();
    return;
  }
  if (!round()) {
    Poses soon = start_;
    for (std::size_t i = 0; i < 2; ++i) {
      soon[i].origin += seconds * bodies_[i]->velocity();
      soon[i].facing = turned(
          soon[i].facing, unit({1, std::clamp(seconds * bodies_[i]->angle.velocity, -most_turn, most_turn)}));
    }
    const std::optional<Manifold> found = find_manifold(outlines_, start_, soon, start_);
    if (!found) return patch.part();
    if (found->face != manifold_.face || found->normal != manifold_.normal) {
      for (Row& row : patch.presses) row.forget();
    }
    manifold_ = *found;
  }
  patch.touch(squeezed ? 0 : start_separation_);
}

double ConvexContact::height_of(const Pose& face, Vec place) const {
  return dot(manifold_.normal, face.to_local(place) - manifold_.on_face);
}

bool ConvexContact::finds_face_under_disc(const Poses& poses) {
  const Approach way = approach(*outlines_[0], poses[0], poses[1].origin);
  if (way.radius > 0) return false;
  manifold_ = {.normal = unturned(way.normal, poses[0].facing),
               .on_face = poses[0].to_local(poses[1].origin - way.distance * way.normal)};
  return true;
}

// Advances as far as is safe, and at least by a part of the thinner body, so that nothing is passed through.
Contact::Sweep ConvexContact::look_back() {
  if (patch_->touching) return Sweep::clear;
  const Poses end = unsqueezed();
  double travel = distance(end[0].origin - start_[0].origin, end[1].origin - start_[1].origin);
  for (std::size_t i = 0; i < 2; ++i)
    travel += std::abs(bodies_[i]->angle.position - start_angles_[i]) * swing_radius(*bodies_[i]);
  if (!(travel > start_separation_) || !std::isfinite(travel)) return Sweep::clear;

  const double stride =
      std::max(travel / 256, std::min(outlines_[0]->inner_radius(), outlines_[1]->inner_radius()) / 2);
  Poses early = start_;
  double gap = start_separation_;
  for (double share = 0; share < 1;) {
    share += std::max(gap, stride) / travel;
    Poses late = end;
    for (std::size_t i = 0; i < 2 && share < 1; ++i) {
      late[i] = {mix(start_[i].origin, end[i].origin, share),
                 heading(std::lerp(start_angles_[i], bodies_[i]->angle.position, share))};
    }
    gap = separation(outlines_, late);
    if (gap < -closed_gap) {
      if (round()) {
        // Once a disc's centre is inside, or beyond, its row would point the wrong way.
        if (share < 1) return Sweep::too_long;
        // One that was level with a face all along does not climb its corner.
        on_face_ = finds_face_under_disc(late) &&
                   height_of(start_[0], start_[1].origin) > outlines_[1]->radius - worst_lip;
      } else {
        const std::optional<Manifold> found = find_manifold(outlines_, early, late, late);
        if (!found) return Sweep::too_long;
        manifold_ = *found;
        const auto behind = [&](Vec point) {
          return height_of(start_[found->face], start_[1 - found->face].to_world(point)) <
                 std::min(start_separation_, 0.0) - worst_lip;
        };
        if (std::ranges::any_of(found->points, behind)) return Sweep::too_long;
      }
      patch_->touching = true;
      return Sweep::met;
    }
    early = late;
  }
  return Sweep::clear;
}

double ConvexContact::thickness(Vec normal) const {
  return outlines_[0]->half_width(unturned(normal, bodies_[0]->pose().facing)) +
         outlines_[1]->half_width(unturned(normal, bodies_[1]->pose().facing));
}

void ConvexContact::place(std::size_t /*patch*/) {
  auto& [touching, points, presses, rubs, places, bottoms] = *patch_;
  if (round()) {
    auto [other, disc] = bodies_;
    const Vec centre = disc->position();
    const Approach way =
        on_face_ ? Approach{turned(manifold_.normal, other->pose().facing), height_of(other->pose(), centre)}
                 : approach(*outlines_[0], other->pose(), centre);
    const Vec surface = centre - way.distance * way.normal;
    places[0] = centre - outlines_[1]->radius * way.normal;
    presses[0].join(other,
                    outlines_[0]->round() ? other->position()
                    : way.radius > 0      ? surface
                                          : centre,
                    *disc, centre, way.normal, way.radius);
    presses[0].line.gap = way.distance - outlines_[1]->radius;
    parting_ = way.normal;
    return rubs.join(other, places[0], *disc, places[0], left_of(way.normal));
  }
  Body& face = *bodies_[manifold_.face];
  Body& other = *bodies_[1 - manifold_.face];
  const Pose face_pose = face.pose();
  const Pose other_pose = other.pose();
  const Vec normal = turned(manifold_.normal, face_pose.facing);
  parting_ = manifold_.face == 0 ? normal : -normal;
  for (std::size_t i = 0; i < 2; ++i) {
    places[i] = other_pose.to_world(manifold_.points[i]);
    presses[i].join(&face, places[i], other, places[i], normal);
    presses[i].line.gap = dot(normal, places[i] - face_pose.to_world(manifold_.on_face));
  }
  // On a flat contact either point would do, and the middle does not jump between them.
  const double tilt = presses[0].line.gap - presses[1].line.gap;
  const Vec lowest = mix(places[0], places[1], std::clamp(0.5 + tilt / touching_gap, 0.0, 1.0));
  rubs.join(&face, lowest, other, lowest, left_of(normal));
}

}  // namespace ropelab::engine
