#include "mechanics/path_contact.hpp"

#include <utility>

namespace ropelab::engine {
namespace {

constexpr double spare_reach = 1.5;
constexpr double flat_within = 1e-3;       // Radians, by which a face may miss a crest's arc.
constexpr double turn_over_joint = 0.004;  // Radians in the sub-step in which the curvature jumps.
constexpr double least_stride = 0.002;

double curvature_of(const Bend& bend) { return bend.turn == 0 ? 0 : bend.turn / bend.length; }

Path::Station station_on(const Path& path, std::size_t bend, Vec normal) {
  return {bend, angle_between(left_of(path.bends()[bend].start.facing), normal)};
}

}  // namespace

// A piece that starts at a crossing is on the part that one of its bodies fits best.
PathContact::PathContact(Body& track, Body& body, const Outline& outline, const Surface& surface, Ride& ride)
    : Contact(track, body, surface), path_(*track.outline->path), outline_(outline), ride_(ride) {
  hold_ride(true);
  if (ride_.miss == 0) return;
  const std::optional<Path::Station> chosen = std::exchange(ride_.station, std::nullopt);
  search(on_track(), outline_.inner_radius());
  const Touch* nearest = nearest_front();
  const bool better = nearest != nullptr && std::abs(nearest->gap) < ride_.miss;
  ride_.station = better ? nearest->station : chosen;
  if (better) ride_.miss = std::abs(nearest->gap);
  ride_.grounded = ride_.miss < touching_gap;
}

Pose PathContact::on_track() const {
  const Pose track = bodies_[0]->pose();
  const Pose body = bodies_[1]->pose();
  return {track.to_local(body.origin), unturned(body.facing, track.facing)};
}

Vec PathContact::probe(const Pose& pose, std::size_t face) const {
  return outline_.round() ? pose.origin : pose.to_world(outline_.faces[face].from);
}

void PathContact::search(const Pose& pose, double reach) {
  found_.clear();
  const double around = outline_.outer_radius() + reach + squeeze();
  for (std::size_t bend = 0; bend < path_.bends().size(); ++bend) {
    const Bend& it = path_.bends()[bend];
    if (!shorter_than(mix(it.start.origin, it.end.origin, 0.5) - pose.origin, it.length / 2 + around))
      continue;
    for (std::size_t face = 0; face < std::max<std::size_t>(outline_.faces.size(), 1); ++face) {
      search_corner(pose, face, bend, reach);
      if (it.turn < 0 && !outline_.round()) search_crest(pose, face, bend, reach);
    }
  }
}

void PathContact::search_corner(const Pose& pose, std::size_t face, std::size_t bend, double reach) {
  const Bend& it = path_.bends()[bend];
  const Vec at = probe(pose, face);
  if (!it.faces(at) && (outline_.round() || !path_.at_brink(bend, at))) return;
  if (!outline_.round()) {
    const double along = dot(at - it.start.origin, it.start.facing);
    if (it.sharp() || (it.butt && (along < seam || along > it.length - seam))) return;
  }
  const Bend::Rise rise = it.rise_to(at);
  const double gap = rise.height - outline_.radius + squeeze();
  // What is behind a face belongs to the track's other side. A soft track is only sunk into from the front.
  const double middle = rise.height + dot(rise.normal, pose.to_world(outline_.centre) - at);
  const bool before_it = middle + (it.front ? squeeze() : 0) > -path_.thickness() / 2;
  if (before_it && gap < reach && gap > -path_.thickness() - outline_.inner_radius())
    found_.push_back({face, false, station_on(path_, bend, rise.normal), gap});
}

void PathContact::search_crest(const Pose& pose, std::size_t face, std::size_t bend, double reach) {
  const Bend& it = path_.bends()[bend];
  const Face& side = outline_.faces[face];
  const Vec out = -turned(side.normal, pose.facing);
  const Path::Station station = station_on(path_, bend, out);
  if (station.turned > flat_within + turn_ || station.turned < it.turn - flat_within - turn_) return;
  const Vec top = pose.to_local(it.centre + it.radius * out) - side.from;
  const double along = dot(top, left_of(side.normal));
  const double gap = dot(top, side.normal) + squeeze();
  const double margin = it.sharp() ? seam : 0;
  if (along > margin && along < distance(side.from, side.to) - margin && gap < reach &&
      gap > -outline_.inner_radius())
    found_.push_back({face, true, station, gap});
}

bool PathContact::hidden(const Touch& touch) const {
  return ride_.station && !path_.leads(*ride_.station, touch.station, pi * outline_.outer_radius());
}

// Within a hop of the running face.
const PathContact::Touch* PathContact::nearest_front() const {
  const Touch* nearest = nullptr;
  for (const Touch& touch : found_) {
    if (!path_.bends()[touch.station.bend].front || touch.gap > outline_.inner_radius() || hidden(touch))
      continue;
    if (nearest == nullptr || std::abs(touch.gap) < std::abs(nearest->gap) - closed_gap) nearest = &touch;
  }
  return nearest;
}

void PathContact::hold_ride(bool holds) {
  ride_.holders += (holds ? 1 : 0) - (std::exchange(holds_ride_, holds) ? 1 : 0);
  if (ride_.holders == 0) ride_ = {};
}

void PathContact::find(double seconds) {
  start_ = on_track();
  start_angle_ = bodies_[1]->angle.position;
  turn_ = std::min(most_turn, spare_reach * seconds * std::abs(bodies_[1]->angle.velocity));
  reach_ = touching_gap + spare_reach * seconds * top_speed();
  search(start_, std::max(reach_, outline_.inner_radius()));

  const Touch* nearest = nearest_front();
  if (nearest != nullptr) {
    ride_.station = nearest->station;
    ride_.miss = 0;
    ride_.grounded = ride_.grounded || nearest->gap < touching_gap;
  }
  const auto passing_through = [&](const Touch& touch) { return touch.gap < 0 && hidden(touch); };
  hold_ride(nearest != nullptr || ride_.carried || std::ranges::any_of(found_, passing_through));

  for (std::size_t i = 0; i < patches_.size(); ++i) {
    Touch& touch = touches_[i];
    if (!touch.crest)
      touch.station.bend = path_.walk(touch.station.bend, probe(start_, touch.face), outline_.round());
    touch.gap = HUGE_VAL;
  }
  for (const Touch& touch : found_) make_patch(touch);
  for (std::size_t i = 0; i < patches_.size(); ++i) {
    if (touches_[i].gap == HUGE_VAL && patches_[i].touching) patches_[i].part();
  }
}

bool PathContact::make_patch(const Touch& touch) {
  if (touch.gap > reach_ || hidden(touch)) return false;
  const auto index_where = [&](auto suits) {
    std::size_t i = 0;
    while (i < patches_.size() && !suits(patches_[i], touches_[i])) ++i;
    return i;
  };
  std::size_t index = index_where([&](const Patch& patch, const Touch& own) {
    return patch.touching && own.face == touch.face && own.crest == touch.crest &&
           own.station.bend == touch.station.bend;
  });
  const bool fresh = index == patches_.size();
  if (fresh) index = index_where([](const Patch& patch, const Touch& /*own*/) { return !patch.touching; });
  if (index == patches_.size()) {
    add_patch(1);
    touches_.emplace_back();
  }
  touches_[index] = touch;
  patches_[index].touch(touch.gap);
  return fresh;
}

// A body that went further than its speed promised may need more patches.
Contact::Sweep PathContact::look_back() {
  const double turn = std::abs(bodies_[1]->angle.position - start_angle_);
  const double travel = distance(on_track().origin, start_.origin) + turn * swing_radius(*bodies_[1]);
  if (!(travel > reach_) || !std::isfinite(travel)) return Sweep::clear;
  reach_ = spare_reach * travel;
  turn_ = std::min(most_turn, spare_reach * turn);
  search(start_, reach_);
  bool more = false;
  for (const Touch& touch : found_) more = make_patch(touch) || more;
  return more ? Sweep::met : Sweep::clear;
}

double PathContact::thickness(Vec normal) const {
  return path_.thickness() / 2 + outline_.half_width(unturned(normal, bodies_[1]->pose().facing));
}

void PathContact::place(std::size_t patch) {
  auto& [touching, points, presses, rubs, places, bottoms] = patches_[patch];
  const Touch& touch = touches_[patch];
  auto [track, body] = bodies_;
  const Pose frame = track->pose();
  if (touch.crest) {
    const Bend& bend = path_.bends()[touch.station.bend];
    const Face& side = outline_.faces[touch.face];
    const Vec normal = turned(side.normal, body->pose().facing);
    const Vec centre = frame.to_world(bend.centre);
    places[0] = centre - bend.radius * normal;
    presses[0].join(body, centre, *track, centre, normal);
    presses[0].line.gap = dot(normal, places[0] - body->pose().to_world(side.from));
    return rubs.join(body, places[0], *track, places[0], left_of(normal));
  }
  const Vec at = probe(body->pose(), touch.face);
  const Vec local = frame.to_local(at);
  const Bend& bend = path_.bends()[path_.walk(touch.station.bend, local, outline_.round())];
  const Bend::Rise rise = bend.rise_to(local);
  const Vec normal = turned(rise.normal, frame.facing);
  places[0] = at - outline_.radius * normal;
  presses[0].join(track, bend.turn != 0 ? frame.to_world(bend.centre) : at, *body, at, normal, rise.radius);
  presses[0].line.gap = rise.height - outline_.radius;
  presses[0].lands = has_momentum() && !bend.sharp();  // A corner may be a seam's.
  rubs.join(track, places[0], *body, places[0], left_of(normal));
}

double PathContact::overlap() const {
  double most = 0;
  if (std::ranges::none_of(patches_, &Patch::touching)) {
    const Touch* nearest = nearest_front();
    return nearest != nullptr ? std::max(most, -nearest->gap) : most;
  }
  for (const Patch& patch : patches_) {
    if (patch.touching) most = std::max(most, squeeze() - patch.presses[0].line.gap);
  }
  return most;
}

// The midpoint rule keeps energy on any one bend. A sub-step that spans a joint is kept short.
double PathContact::seconds_to_joint(const Touch& touch) const {
  const Bend& bend = path_.bends()[touch.station.bend];
  const Vec at = probe(start_, touch.face);
  const Pose frame = bodies_[0]->pose();
  const Vec velocity = unturned(bodies_[1]->velocity_at(frame.to_world(at)), frame.facing);
  const bool forwards = dot(velocity, turned(bend.start.facing, heading(touch.station.turned))) > 0;
  const Bend& further = path_.bends()[forwards ? bend.next : bend.previous];
  if (bend.sharp() || further.sharp()) return HUGE_VAL;
  const Pose& joint = forwards ? bend.end : bend.start;
  const double way = std::abs(dot(joint.origin - at, joint.facing));
  const double jump = std::abs(curvature_of(further) - curvature_of(bend));
  return std::max(way, turn_over_joint / jump) / norm(velocity);
}

double PathContact::longest_substep() const {
  double longest = Contact::longest_substep();
  for (std::size_t i = 0; i < patches_.size(); ++i) {
    const Touch& touch = touches_[i];
    if (!patches_[i].touching) continue;
    if (touch.gap > touching_gap) {
      // So that it cuts no corner.
      longest =
          std::min(longest, (touch.gap + std::max(least_stride, outline_.inner_radius() / 2)) / top_speed());
    } else if (!touch.crest) {
      longest = std::min(longest, seconds_to_joint(touch));
    }
  }
  return longest;
}

}  // namespace ropelab::engine
