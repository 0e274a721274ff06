#include "mechanics/encounters.hpp"

#include "mechanics/convex_contact.hpp"

namespace ropelab::engine {
namespace {

using Role = Crowd::Role;

// Loose boxes that are near each other become a crowd from this many on, and are one until they are this few.
constexpr std::size_t least_crowd = 16;
constexpr std::size_t least_lasting_crowd = 10;
constexpr int steps_between_thinning = 30;

}  // namespace

void Encounters::remove(const Body& body) {
  neighbours_.remove(body);
  std::erase_if(contacts_,
                [&](const Contact* contact) { return std::ranges::count(contact->bodies(), &body) > 0; });
  std::erase_if(meetings_,
                [&](const auto& it) { return it.first.first == body.id || it.first.second == body.id; });
}

void Encounters::search(Body& body) {
  found_.clear();
  neighbours_.find(body, found_);
  for (Body* other : found_) {
    if (body.moves() || other->moves()) pairs_.emplace_back(&body, other);
  }
}

void Encounters::find(const std::vector<Body*>& bodies, const std::vector<bool>& tied) {
  if (++steps_ % steps_between_thinning == 0) crowd_.thin_out(least_lasting_crowd);
  stepped_ = false;
  pairs_.clear();
  loose_.assign(tied.size(), false);
  std::size_t loose_count = 0;
  bool all_in_crowd = true;
  for (Body* body : bodies) {
    loose_[body->id] = !tied[body->whole().id] && Crowd::suits(body->whole());
    loose_count += loose_[body->id] && body->carrier == nullptr ? 1 : 0;
    if (!loose_[body->id]) crowd_.cast(*body, Role::none, bodies);
    all_in_crowd = all_in_crowd && (body->fixed() || in_crowd(*body));
  }
  if (!all_in_crowd) {
    neighbours_.update();
    for (Body* body : bodies) {
      // A wheel that only turns is found by whatever comes to it, but for the crowd, which does not look.
      if (body->outline && !in_crowd(*body) && (body->moves() || (body->turns() && !crowd_.empty())))
        search(*body);
    }
    if (loose_count >= least_crowd || !crowd_.empty()) sort_crowd(bodies);
  }
  for (auto& [ids, meeting] : meetings_) meeting.near = false;
  make_contacts();
  std::erase_if(meetings_, [](const auto& entry) { return !entry.second.near; });
  share_rides();
}

// A load on a cart, or a rod between two, goes the way that the cart does at a crossing.
void Encounters::share_rides() {
  std::vector<std::pair<int, int>> leaders;
  for (auto& [key, ride] : rides_) {
    if (ride.grounded) leaders.push_back(key);
    ride.carried = false;
  }
  if (leaders.empty()) return;
  std::multimap<int, int> beside;
  for (const auto& [ids, meeting] : meetings_) {
    const auto [a, b] = meeting.bodies;
    if (!a->slides() || !b->slides()) continue;
    beside.emplace(a->piece, b->piece);
    beside.emplace(b->piece, a->piece);
  }
  for (std::size_t i = 0; i < leaders.size(); ++i) {
    const auto [track, piece] = leaders[i];
    for (auto [other, end] = beside.equal_range(piece); other != end; ++other) {
      const auto follower = rides_.find({track, other->second});
      if (follower == rides_.end()) continue;
      Ride& ride = follower->second;
      if (ride.grounded || ride.carried || ride.holders == 0) continue;
      ride = {rides_[{track, piece}].station, 0, ride.holders, false, true};
      leaders.push_back(follower->first);
    }
  }
  for (auto& [key, ride] : rides_) ride.grounded = false;
}

void Encounters::sort_crowd(const std::vector<Body*>& bodies) {
  // What apparatus may touch keeps its rows.
  std::vector<bool> free = loose_;
  for (const auto& [apparatus, part] : std::vector(pairs_)) {  // A copy, since searching adds more.
    Body* box = &part->whole();
    if (loose_[apparatus->id] || !free[box->id] || !surfaces_(*apparatus, *box)) continue;
    free[box->id] = false;
    if (!in_crowd(*box)) continue;
    crowd_.cast(*box, Role::guest, bodies);
    search(*box);
    for (const auto& [wheel, axle] : box->casters) search(*wheel);
  }
  for (const auto& [part, other] : pairs_) {
    const int box = part->whole().id;
    if (!other->fixed() && !loose_[other->id] && free[box] && surfaces_(*part, *other)) free[box] = false;
  }

  heaps_.reset(free.size());
  for (const auto& [a, b] : pairs_) {
    if (free[a->whole().id] && free[b->whole().id]) heaps_.join(a->whole().id, b->whole().id);
  }
  std::vector<std::size_t> sizes(free.size());
  for (const Body* body : bodies) sizes[heaps_.of(body->id)] += in_crowd(*body) ? least_crowd : 1;
  for (Body* body : bodies) {
    if (free[body->id] && sizes[heaps_.of(body->id)] >= least_crowd) crowd_.cast(*body, Role::member, bodies);
  }

  std::vector<bool> guests(free.size());
  for (const auto& [box, other] : pairs_) {
    if (loose_[box->id] && in_crowd(*other)) guests[box->whole().id] = true;
  }
  for (Body* body : bodies) {
    if (!in_crowd(*body)) crowd_.cast(*body, guests[body->id] ? Role::guest : Role::none, bodies);
  }
}

void Encounters::make_contacts() {
  for (auto [a, b] : pairs_) {
    if (in_crowd(*a) || in_crowd(*b)) continue;
    if (a->id > b->id) std::swap(a, b);
    const auto [entry, fresh] = meetings_.try_emplace({a->id, b->id});
    entry->second.near = true;
    entry->second.bodies = {a, b};
    if (fresh) entry->second.surface = surfaces_(*a, *b);
    if (entry->second.surface) meet(*a, *b, entry->second);
  }
  contacts_.clear();
  for (auto& [ids, meeting] : meetings_) {
    for (const auto& contact : meeting.contacts) {
      if (meeting.near && contact) contacts_.push_back(contact.get());
    }
  }
}

void Encounters::meet(Body& a, Body& b, Meeting& meeting) {
  const std::span first = a.outline->parts();
  const std::span second = b.outline->parts();
  meeting.contacts.resize(first.size() * second.size());
  auto contact = meeting.contacts.begin();
  for (const Outline& one : first) {
    for (const Outline& other : second) {
      std::unique_ptr<Contact>& own = *contact++;
      if (meeting.contacts.size() > 1 && !stepped_ && !neighbours_.may_meet(a, one, b, other)) {
        own.reset();
      } else if (!own && (one.path || other.path)) {
        const auto [track, body] = one.path ? std::pair(&a, &b) : std::pair(&b, &a);
        own = std::make_unique<PathContact>(*track, *body, one.path ? other : one, *meeting.surface,
                                            rides_[{track->id, body->piece}]);
      } else if (!own) {
        own = std::make_unique<ConvexContact>(std::array{&a, &b}, Outlines{&one, &other}, *meeting.surface);
      }
    }
  }
}

bool Encounters::find_more(const std::vector<Body*>& bodies) {
  if (!neighbours_.strayed()) return false;
  stepped_ = true;
  neighbours_.widen();
  pairs_.clear();
  for (Body* body : bodies) {
    if (body->outline && body->moves() && !in_crowd(*body)) search(*body);
  }
  const std::size_t before = contacts_.size();
  make_contacts();
  return contacts_.size() > before;
}

double Encounters::step_crowd(bool rehearsal) {
  std::vector<Load> loads;
  const auto apparatus = [&](const Body* body) { return !body->fixed() && crowd_.role(*body) == Role::none; };
  for (const Contact* contact : contacts_) {
    if (!crowd_.empty() && std::ranges::any_of(contact->bodies(), apparatus))
      contact->report(Part::steady, loads);
  }
  return crowd_.step(loads, rehearsal);
}

void Encounters::report(Part part, std::vector<Load>& loads) const {
  for (const Contact* contact : contacts_) contact->report(part, loads);
  if (part == Part::steady) crowd_.report(loads);
}

}  // namespace ropelab::engine
