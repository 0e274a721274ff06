#include "mechanics/contact.hpp"

#include <utility>

#include "mechanics/impact.hpp"

namespace ropelab::engine {
namespace {

constexpr double touching_gap = 1e-4;
// Pieces that a rope wedges together, or that were left inside each other, part only as far as it lets them.
constexpr double firmness = 0.02;
constexpr double deep_firmness = 1e-3;
constexpr double deep_overlap = 0.003;
constexpr double most_turn = 0.3;
constexpr double worst_lip = 3e-4;

constexpr std::array kinds{Load::Kind::normal, Load::Kind::friction};

double swing_radius(const Body& body) { return body.swings ? body.outline->outer_radius() : 0; }

}  // namespace

Contact::Contact(Body& a, Body& b, const Surface& surface) : bodies_{&a, &b} {
  const auto rank = [](const Body& body) {
    return std::pair(body.outline->round(), -body.outline->outer_radius());
  };
  if (rank(b) < rank(a)) std::swap(bodies_[0], bodies_[1]);
  for (Row& row : presses_) row.restitution = surface.restitution;
  rubs_.static_friction = surface.static_friction;
  rubs_.kinetic_friction = surface.kinetic_friction;
  rubs_.rolls = true;
  for (std::size_t i = 0; i < 2 && !round(); ++i) presses_[i].twin = &presses_[1 - i];
  part();
}

void Contact::part() {
  touching_ = false;
  for (Row* row : {presses_.data(), &presses_[1], &rubs_}) {
    row->force = row->carry = 0;
    row->forces = {};
    row->state = row->law == Row::Law::stop ? Row::State::at_lower : Row::State::between;
    row->smooth = true;
  }
}

void Contact::clear_jolts() {
  jolts_ = {};
  for (Row* row : {presses_.data(), &presses_[1], &rubs_}) row->jolt = 0;
}

void Contact::put_back() {
  clear_jolts();
  for (Row* row : {presses_.data(), &presses_[1], &rubs_}) row->forget();
  begin(step_seconds);
}

void Contact::begin(double seconds) {
  if (presses_[0].jolt != 0 || presses_[1].jolt != 0) {
    const std::array jolts{blow(Part::jolt, kinds[0]), blow(Part::jolt, kinds[1])};
    clear_jolts();
    jolts_ = jolts;
  }
  arriving_ = false;
  start_ = poses();
  start_angles_ = {bodies_[0]->angle.position, bodies_[1]->angle.position};
  start_separation_ = separation(outlines(), start_);
  double speed = distance(bodies_[0]->velocity(), bodies_[1]->velocity());
  for (const Body* body : bodies_) speed += std::abs(body->angle.velocity) * swing_radius(*body);
  // A wheel that nears a seam is all but on the next table's corner, which it will never press.
  const double near = round() && presses_[0].force == 0 ? closed_gap : touching_gap;
  if (start_separation_ > near + (presses_[0].restitution > 0 ? speed * instant_seconds : 0)) {
    if (touching_) part();
    return;
  }
  if (!round()) {
    Poses soon = start_;
    for (std::size_t i = 0; i < 2; ++i) {
      soon[i].origin += seconds * bodies_[i]->velocity();
      soon[i].facing = turned(
          soon[i].facing, unit({1, std::clamp(seconds * bodies_[i]->angle.velocity, -most_turn, most_turn)}));
    }
    const std::optional<Manifold> found = find_manifold(outlines(), start_, soon, start_);
    if (!found) return part();
    if (found->face != manifold_.face || found->normal != manifold_.normal) {
      for (Row& row : presses_) row.forget();
    }
    manifold_ = *found;
  }
  touching_ = true;
  for (Row& row : presses_) row.firmness = start_separation_ < -deep_overlap ? deep_firmness : firmness;
  measure();
}

double Contact::longest_substep() const {
  double longest = HUGE_VAL;
  for (const Body* body : bodies_) {
    if (body->swings) longest = std::min(longest, most_turn / std::abs(body->angle.velocity));
  }
  return longest;
}

double Contact::height_of(const Pose& face, Vec place) const {
  return dot(manifold_.normal, face.to_local(place) - manifold_.on_face);
}

// A disc that was level with a face all along does not climb its corner.
bool Contact::arrives_over_seam(const Poses& late) {
  const Approach way = approach(*outlines()[0], late[0], late[1].origin);
  if (way.radius > 0) return false;
  manifold_ = {.normal = unturned(way.normal, late[0].facing),
               .on_face = late[0].to_local(late[1].origin - way.distance * way.normal)};
  return height_of(start_[0], start_[1].origin) > outlines()[1]->radius - worst_lip;
}

// Advances as far as is safe, and at least by a part of the thinner body, so that nothing is passed through.
Contact::Sweep Contact::sweep() {
  if (touching_) return Sweep::clear;
  const Poses end = poses();
  double travel = distance(end[0].origin - start_[0].origin, end[1].origin - start_[1].origin);
  for (std::size_t i = 0; i < 2; ++i)
    travel += std::abs(bodies_[i]->angle.position - start_angles_[i]) * swing_radius(*bodies_[i]);
  if (!(travel > start_separation_) || !std::isfinite(travel)) return Sweep::clear;

  const double stride =
      std::max(travel / 256, std::min(outlines()[0]->inner_radius(), outlines()[1]->inner_radius()) / 2);
  Poses early = start_;
  double gap = start_separation_;
  for (double share = 0; share < 1;) {
    share += std::max(gap, stride) / travel;
    Poses late = end;
    for (std::size_t i = 0; i < 2 && share < 1; ++i) {
      late[i] = {mix(start_[i].origin, end[i].origin, share),
                 heading(std::lerp(start_angles_[i], bodies_[i]->angle.position, share))};
    }
    gap = separation(outlines(), late);
    if (gap < -closed_gap) {
      if (round()) {
        // Once a disc's centre is inside, or beyond, its row would point the wrong way.
        if (share < 1) return Sweep::too_long;
        arriving_ = arrives_over_seam(late);
      } else {
        const std::optional<Manifold> found = find_manifold(outlines(), early, late, late);
        if (!found) return Sweep::too_long;
        manifold_ = *found;
        const auto behind = [&](Vec point) {
          return height_of(start_[found->face], start_[1 - found->face].to_world(point)) <
                 std::min(start_separation_, 0.0) - worst_lip;
        };
        if (std::ranges::any_of(found->points, behind)) return Sweep::too_long;
      }
      touching_ = true;
      return Sweep::met;
    }
    early = late;
  }
  return Sweep::clear;
}

void Contact::gather(Gathering& step) {
  if (!touching_) return;
  for (std::size_t i = 0; i < points(); ++i) {
    step.rows.push_back(&presses_[i]);
    rubs_.pressed_by[i] = &presses_[i];
  }
  if (rubs_.static_friction > 0) step.rows.push_back(&rubs_);
}

void Contact::measure() {
  if (!touching_) return;
  if (round()) {
    auto [other, disc] = bodies_;
    const Vec centre = disc->position();
    const Approach way =
        arriving_ ? Approach{turned(manifold_.normal, other->pose().facing), height_of(other->pose(), centre)}
                  : approach(*other->outline, other->pose(), centre);
    const Vec surface = centre - way.distance * way.normal;
    places_[0] = centre - disc->outline->radius * way.normal;
    presses_[0].join(other,
                     other->outline->round() ? other->position()
                     : way.radius > 0        ? surface
                                             : centre,
                     *disc, centre, way.normal, way.radius);
    presses_[0].line.gap = way.distance - disc->outline->radius;
    return rubs_.join(other, places_[0], *disc, places_[0], left_of(way.normal));
  }
  Body& face = *bodies_[manifold_.face];
  Body& other = *bodies_[1 - manifold_.face];
  const Pose face_pose = face.pose();
  const Pose other_pose = other.pose();
  const Vec normal = turned(manifold_.normal, face_pose.facing);
  for (std::size_t i = 0; i < 2; ++i) {
    places_[i] = other_pose.to_world(manifold_.points[i]);
    presses_[i].join(&face, places_[i], other, places_[i], normal);
    presses_[i].line.gap = dot(normal, places_[i] - face_pose.to_world(manifold_.on_face));
  }
  // On a flat contact either point would do, and the middle does not jump between them.
  const double tilt = presses_[0].line.gap - presses_[1].line.gap;
  const Vec lowest = mix(places_[0], places_[1], std::clamp(0.5 + tilt / touching_gap, 0.0, 1.0));
  rubs_.join(&face, lowest, other, lowest, left_of(normal));
}

// On the second body. Jolts add to those of earlier sub-steps.
Load Contact::blow(Part part, Load::Kind kind) const {
  Load load = part == Part::jolt ? jolts_[kind == kinds[0] ? 0 : 1] : Load{};
  load.kind = kind;
  double pressure = 0;
  Vec moment;
  for (std::size_t i = 0; i < points(); ++i) {
    pressure += std::abs(presses_[i].read(part));
    moment += std::abs(presses_[i].read(part)) * places_[i];
  }
  if (pressure == 0) return load;
  const Vec normal = (presses_[0].bodies[1] == bodies_[1] ? 1 : -1) * presses_[0].line.direction;
  load.at = moment / pressure;
  load.force += kind == kinds[0] ? (presses_[0].read(part) + presses_[1].read(part)) * normal
                                 : rubs_.read(part) * left_of(normal);
  return load;
}

void Contact::report(Part part, std::vector<Load>& loads) const {
  for (const Load::Kind kind : kinds) {
    const Load load = blow(part, kind);
    if (load.force == Vec{}) continue;
    loads.push_back({bodies_[1], kind, load.at, load.force});
    loads.push_back({bodies_[0], kind, load.at, -load.force});
  }
}

}  // namespace ropelab::engine
