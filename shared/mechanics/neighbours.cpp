#include "mechanics/neighbours.hpp"

#include <box2d/b2_dynamic_tree.h>

#include "base/guards.hpp"

namespace ropelab::engine {
namespace {

constexpr double least_floor = 1e6;  // In metres. No piece is so large.
constexpr double most_reach = 10;
constexpr double tree_units_per_metre = 10;
constexpr double least_reach = 5e-4;
constexpr double ideal_reach = 0.02;  // A part with no mass can dart from rest.
// Only a body that is inside others has more neighbours of its own size.
constexpr int most_neighbours = 32;

b2AABB to_box(const Bounds& bounds) {
  const auto corner = [](Vec at) {
    return b2Vec2(static_cast<float>(at.x * tree_units_per_metre),
                  static_cast<float>(at.y * tree_units_per_metre));
  };
  return {corner(bounds.low), corner(bounds.high)};
}

bool overlap(const Bounds& a, const Bounds& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

Bounds room_of(const Body& body, const Outline& outline, double reach) {
  Vec centre = body.position();
  Vec half{outline.radius + reach, outline.radius + reach};
  if (!outline.round()) {
    const Pose pose = body.pose();
    const Vec facing{std::abs(pose.facing.x), std::abs(pose.facing.y)};
    centre = pose.to_world(outline.centre);
    half += {dot(facing, outline.half_size), dot({facing.y, facing.x}, outline.half_size)};
  }
  return {centre - half, centre + half};
}

double expected_reach(const Body& body) {
  const double turn = body.swings ? std::min(2.0, step_seconds * std::abs(body.angle.velocity)) : 0;
  const double travel = step_seconds * norm(body.velocity()) + turn * body.outline->outer_radius();
  return 1.25 * travel + (body.slides() && body.x.mass == 0 ? ideal_reach : least_reach);
}

}  // namespace

Neighbours::Neighbours() : tree_(std::make_unique<b2DynamicTree>()) {}
Neighbours::~Neighbours() = default;

void Neighbours::add(Body& body) {
  entries_.resize(std::max<std::size_t>(entries_.size(), body.id + 1));
  Entry& entry = entries_[body.id] = {.body = &body};
  fit(entry);
  if (body.outline->outer_radius() > least_floor) {
    boundless_.push_back(body.id);
  } else {
    entry.proxy = tree_->CreateProxy(to_box(entry.room), &body);
  }
}

void Neighbours::remove(const Body& body) {
  tree_->DestroyProxy(entries_[body.id].proxy);
  entries_[body.id] = {};
}

bool Neighbours::may_meet(const Body& a, const Outline& one, const Body& b, const Outline& other) const {
  return overlap(room_of(a, one, entries_[a.id].reach), room_of(b, other, entries_[b.id].reach));
}

void Neighbours::fit(Entry& entry) {
  entry.room = room_of(*entry.body, *entry.body->outline, entry.reach);
  if (entry.proxy >= 0) tree_->MoveProxy(entry.proxy, to_box(entry.room), {0, 0});
}

void Neighbours::update() {
  for (Entry& entry : entries_) {
    if (entry.body == nullptr || !entry.body->moves()) continue;
    entry.reach = expected_reach(*entry.body);
    fit(entry);
  }
}

bool Neighbours::strayed() const {
  return std::ranges::any_of(
      entries_, [](const Entry& it) { return it.body != nullptr && it.body->excursion > it.reach; });
}

void Neighbours::widen() {
  for (Entry& entry : entries_) {
    if (entry.body == nullptr || entry.body->excursion <= entry.reach) continue;
    const double more = std::min(1.5 * entry.body->excursion, most_reach) - entry.reach;
    entry.reach += more;
    entry.room = {entry.room.low - Vec{more, more}, entry.room.high + Vec{more, more}};
    tree_->MoveProxy(entry.proxy, to_box(entry.room), {0, 0});
  }
}

void Neighbours::find(const Body& body, std::vector<Body*>& found) const {
  struct Search {
    bool QueryCallback(int proxy) {
      Body* other = static_cast<Body*>(neighbours.tree_->GetUserData(proxy));
      if (other == &body || !overlap(room, neighbours.entries_[other->id].room)) return true;
      const bool inside =
          other->slides() && distance(other->position(), body.position()) < body.outline->inner_radius();
      if (inside && ++count > most_neighbours) return true;
      found.push_back(other);
      return true;
    }

    const Neighbours& neighbours;
    const Body& body;
    const Bounds& room;
    std::vector<Body*>& found;
    int count = 0;
  } search{*this, body, entries_[body.id].room, found};
  tree_->Query(&search, to_box(search.room));
  if (search.count > most_neighbours) fire(Guard::crush);
  for (const int id : boundless_) {
    if (overlap(search.room, entries_[id].room)) found.push_back(entries_[id].body);
  }
}

}  // namespace ropelab::engine
