#include "mechanics/contacts.hpp"

#include <utility>

#include "base/limits.hpp"

namespace ropelab::engine {
namespace {

constexpr double parted_gap = 0.001;
// Pieces that a rope wedges together, or that were left inside each other, part only as far as it lets them.
constexpr double firmness = 0.02;
constexpr double deep_firmness = 1e-3;
constexpr double deep_overlap = 0.003;
// Wide enough to hold the second corner of a box that is about to fall flat.
constexpr double facing_margin = 0.05;
// Bodies that only touch have at most 4 contacts a piece. Only a heap of them inside each other has more, up
// to half a million, and one step of that would hold up every bench for minutes.
constexpr std::size_t most_contacts = 5 * limits::pieces;

bool tumbles(const Body& body) {
  return !body.outline->round() && std::abs(body.angle.position - body.angle.start) > 0.3;
}

}  // namespace

void Contacts::Contact::measure() {
  Body& face_body = *manifold.face_body;
  Body& point_body = *manifold.point_body;
  const Pose face_pose = face_body.pose();
  const Pose point_pose = point_body.pose();
  normal = manifold.normal ? turned(*manifold.normal, face_pose.facing)
                           : unit(point_pose.origin - face_pose.origin, {0, 1});
  const Vec on_face = face_pose.to_world(manifold.on_face) + face_body.outline->radius * normal;
  const auto between = [&](Row& row, Vec at, Vec direction) {
    row.clear();
    row.add(point_body, at, direction);
    row.add(face_body, at, -direction);
  };
  for (std::size_t i = 0; i < manifold.count; ++i) {
    places[i] = point_pose.to_world(manifold.points[i]) - point_body.outline->radius * normal;
    presses[i].gap = dot(normal, places[i] - on_face);
    between(presses[i], places[i], normal);
  }
  between(rubs, places[presses[0].gap == gap() ? 0 : 1], left_of(normal));
}

void Contacts::remove(const Body& body) {
  collision_.remove(body);
  contacts_.remove_if(
      [&](const Contact& contact) { return contact.pair.a == &body || contact.pair.b == &body; });
  std::erase_if(touching_, [&](const auto& pair) { return pair.first == &body || pair.second == &body; });
}

void Contacts::refresh() {
  contacts_.remove_if([&](Contact& contact) {
    if (const std::optional<Manifold> manifold = Collision::facing(contact.pair, facing_margin)) {
      contact.manifold = *manifold;
      contact.measure();
      for (Row& row : contact.presses)
        row.firmness = contact.gap() < -deep_overlap ? deep_firmness : firmness;
      if (contact.gap() < parted_gap) return false;
    }
    touching_.erase({contact.pair.a, contact.pair.b});
    return true;
  });
}

// A box that tumbles fast can end the step on a corner that its contact did not watch.
bool Contacts::Contact::follow_tumble() {
  if (!tumbles(*pair.a) && !tumbles(*pair.b)) return false;
  const std::optional<Manifold> later = Collision::facing(pair, facing_margin);
  if (!later) return false;
  const double watched_gap = gap();
  const Manifold watched = std::exchange(manifold, *later);
  measure();
  if (gap() < std::min(watched_gap, 0.0) - parted_gap) return true;
  manifold = watched;
  measure();
  return false;
}

bool Contacts::find_new() {
  bool moved_on = false;
  for (Contact& contact : contacts_) moved_on |= contact.follow_tumble();
  const std::size_t before = contacts_.size();
  for (const Collision::Pair pair : collision_.near_pairs()) {
    if (contacts_.size() >= most_contacts) break;
    if (touching_.contains({pair.a, pair.b})) continue;
    const std::optional<Surface> surface = surfaces_(*pair.a, *pair.b);
    const std::optional<Manifold> manifold = surface ? Collision::swept(pair) : std::nullopt;
    if (!surface || !manifold) continue;
    Contact& contact = contacts_.emplace_back(Contact{.pair = pair, .manifold = *manifold});
    for (Row& row : contact.presses) {
      row.restitution = surface->restitution;
      row.firmness = firmness;
    }
    contact.rubs.static_friction = surface->static_friction;
    contact.rubs.kinetic_friction = surface->kinetic_friction;
    touching_.emplace(pair.a, pair.b);
  }
  return moved_on || contacts_.size() > before;
}

void Contacts::gather(Gathering& step) {
  for (Contact& contact : contacts_) {
    contact.rubs.pressed_by = {};
    for (std::size_t i = 0; i < contact.manifold.count; ++i) {
      step.rows.push_back(&contact.presses[i]);
      contact.rubs.pressed_by[i] = &contact.presses[i];
    }
    if (contact.rubs.static_friction > 0) step.rows.push_back(&contact.rubs);
  }
}

void Contacts::measure() {
  for (Contact& contact : contacts_) contact.measure();
}

void Contacts::report(std::vector<Load>& loads) const {
  for (const Contact& contact : contacts_) {
    double pressure = 0;
    Vec moment;
    for (std::size_t i = 0; i < contact.manifold.count; ++i) {
      pressure += contact.presses[i].force;
      moment += contact.presses[i].force * contact.places[i];
    }
    if (pressure <= 0) continue;
    for (const auto& [kind, force] :
         {std::pair(Load::Kind::normal, pressure * contact.normal),
          std::pair(Load::Kind::friction, contact.rubs.force * left_of(contact.normal))}) {
      loads.push_back({contact.manifold.point_body, kind, moment / pressure, force});
      loads.push_back({contact.manifold.face_body, kind, moment / pressure, -force});
    }
  }
}

}  // namespace ropelab::engine
