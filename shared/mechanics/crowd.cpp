#include "mechanics/crowd.hpp"

#include <box2d/box2d.h>

#include <mutex>

#include "base/guards.hpp"
#include "base/limits.hpp"
#include "mechanics/groups.hpp"
#include "mechanics/path.hpp"

namespace ropelab::engine {
namespace {

// Box2D's tolerances suit bodies of about one unit.
constexpr double units_per_metre = 20;
constexpr int velocity_passes = 8;
constexpr int position_passes = 3;
// Within what Box2D's floats and its caps on speed allow.
constexpr double furthest = 100;
constexpr double fastest_member = 20;
constexpr double fastest_spin = 300;
constexpr double tunnelling_speed = 5;
constexpr double sliding_speed = 0.01;
// Only boxes that are inside each other have more.
constexpr int most_contacts = 16 * limits::pieces;

float to_units(double metres) { return static_cast<float>(metres * units_per_metre); }
b2Vec2 to_units(Vec metres) { return {to_units(metres.x), to_units(metres.y)}; }
Vec to_metres(b2Vec2 units) { return Vec{units.x, units.y} / units_per_metre; }
float turn_of(const Body& body) { return static_cast<float>(std::remainder(body.angle.position, full_turn)); }

Body& body_of(b2Body* twin) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D keeps it as an integer.
  return *reinterpret_cast<Body*>(twin->GetUserData().pointer);
}
std::array<b2Body*, 2> twins_of(b2Contact& contact) {
  return {contact.GetFixtureA()->GetBody(), contact.GetFixtureB()->GetBody()};
}

bool is_caster(b2Fixture& fixture) {
  return fixture.GetType() == b2Shape::e_circle && !body_of(fixture.GetBody()).outline->round();
}

// Box2D's polygons rest on each other's skins, so they are made that much smaller.
constexpr float skin = b2_polygonRadius - b2_linearSlop / 2;

// An edge stops what comes from its right. Its neighbours are given so that nothing catches at their joints.
void add_edges(b2Body& twin, const std::vector<Vec>& loop) {
  std::vector<b2Vec2> places;
  for (const Vec place : loop) {
    const auto apart = [&](b2Vec2 other) { return (to_units(place) - other).Length() > 2 * b2_linearSlop; };
    if (places.empty() || (apart(places.back()) && apart(places.front()))) places.push_back(to_units(place));
  }
  if (places.size() < 3) return;
  b2ChainShape edges;
  edges.CreateLoop(places.data(), static_cast<int>(places.size()));
  twin.CreateFixture(&edges, 0);
}

void add_shape(b2Body& twin, const Outline& outline) {
  if (outline.round()) {
    b2CircleShape disc;
    disc.m_radius = to_units(outline.radius);
    twin.CreateFixture(&disc, 0);
  } else if (outline.is_box()) {
    const b2Vec2 half = to_units(Vec{std::min(outline.half_size.x, 2 * furthest), outline.half_size.y});
    b2PolygonShape box;
    box.SetAsBox(half.x - skin, half.y - skin, to_units(outline.centre), 0);
    twin.CreateFixture(&box, 0);
  } else if (outline.path) {
    for (const std::vector<Vec>& loop : outline.path->loops()) add_edges(twin, loop);
  } else {
    std::vector<Vec> loop;
    std::ranges::transform(outline.faces, std::back_inserter(loop), &Face::from);
    add_edges(twin, loop);
  }
}

void carry_casters(const Body& body) {
  for (const auto& [wheel, axle] : body.casters) {
    wheel->place(body.pose().to_world(axle));
    wheel->launch(body.velocity_at(wheel->position()));
    wheel->spin(-dot(body.velocity(), body.pose().facing) / wheel->outline->radius);
    wheel->angle.position += step_seconds * wheel->angle.velocity;
  }
}

// Box2D fills a table that all worlds share when it first makes a contact.
void warm_box2d() {
  b2World world({0, 0});
  b2CircleShape disc;
  disc.m_radius = 1;
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  for (int i = 0; i < 2; ++i) world.CreateBody(&definition)->CreateFixture(&disc, 1);
  world.Step(0, 0, 0);
}

void put(b2Body& twin, const Body& body) {
  twin.SetTransform(to_units(body.position()), turn_of(body));
  twin.SetLinearVelocity(to_units(body.velocity()));
  twin.SetAngularVelocity(static_cast<float>(body.angle.velocity));
}

}  // namespace

struct Crowd::State : b2ContactFilter, b2ContactListener {
  explicit State(const SurfaceRule& its_surfaces) : surfaces(its_surfaces) {
    static std::once_flag warmed;
    std::call_once(warmed, warm_box2d);
    world.SetContactFilter(this);
    world.SetContactListener(this);
  }

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
    const bool loose = a->GetBody()->GetType() == b->GetBody()->GetType();
    if (loose && world.GetContactCount() >= most_contacts) {
      crushed = true;
      return false;
    }
    return surfaces(body_of(a->GetBody()), body_of(b->GetBody())).has_value();
  }

  // Box2D has one friction for each contact. The other waits in the place of a threshold that is not needed,
  // since nothing here bounces.
  void BeginContact(b2Contact* contact) override {
    const auto [a, b] = twins_of(*contact);
    const bool rolls = is_caster(*contact->GetFixtureA()) || is_caster(*contact->GetFixtureB());
    const Surface surface = rolls ? Surface{} : *surfaces(body_of(a), body_of(b));
    contact->SetFriction(static_cast<float>(surface.static_friction));
    contact->SetRestitutionThreshold(static_cast<float>(surface.kinetic_friction));
  }

  void PreSolve(b2Contact* contact, const b2Manifold* /*before*/) override {
    const auto [a, b] = twins_of(*contact);
    const b2Manifold& manifold = *contact->GetManifold();
    const b2Vec2 at =
        (manifold.type == b2Manifold::e_faceB ? a : b)->GetWorldPoint(manifold.points[0].localPoint);
    const b2Vec2 slip = a->GetLinearVelocityFromWorldPoint(at) - b->GetLinearVelocityFromWorldPoint(at);
    const auto [kinetic, holding] = std::minmax({contact->GetFriction(), contact->GetRestitutionThreshold()});
    const bool slides = slip.LengthSquared() > to_units(sliding_speed) * to_units(sliding_speed);
    contact->SetFriction(slides ? kinetic : holding);
    contact->SetRestitutionThreshold(slides ? holding : kinetic);
  }

  b2Body* make_twin(Body& body);
  // The contact's mean forces in the last step, on its second body.
  static std::array<Load, 2> loads_of(b2Contact& contact);

  const SurfaceRule& surfaces;
  b2World world{{0, 0}};
  std::vector<b2Body*> twins;  // By the bodies' ids.
  bool crushed = false;
};

b2Body* Crowd::State::make_twin(Body& body) {
  b2BodyDef definition;
  definition.type = body.slides() ? b2_dynamicBody : b2_staticBody;
  definition.userData.pointer = reinterpret_cast<std::uintptr_t>(&body);
  definition.position = to_units(body.position());
  definition.angle = turn_of(body);
  b2Body* twin = world.CreateBody(&definition);

  add_shape(*twin, *body.outline);
  if (!body.slides()) return twin;

  for (const auto& [wheel, axle] : body.casters) {
    b2CircleShape disc;
    disc.m_p = to_units(axle);
    disc.m_radius = to_units(wheel->outline->radius);
    twin->CreateFixture(&disc, 0);
  }
  const b2MassData mass{static_cast<float>(body.x.mass),
                        {0, 0},
                        static_cast<float>(body.angle.mass * units_per_metre * units_per_metre)};
  twin->SetMassData(&mass);
  put(*twin, body);
  world.SetGravity(to_units(Vec{0, body.y.fall}));
  return twin;
}

std::array<Load, 2> Crowd::State::loads_of(b2Contact& contact) {
  b2WorldManifold placed{};
  contact.GetWorldManifold(&placed);
  const b2Manifold& manifold = *contact.GetManifold();
  double pressure = 0;
  double rubbing = 0;
  Vec moment;
  for (int i = 0; i < manifold.pointCount; ++i) {
    pressure += manifold.points[i].normalImpulse;
    rubbing += manifold.points[i].tangentImpulse;
    moment += manifold.points[i].normalImpulse * to_metres(placed.points[i]);
  }
  const Vec at = pressure > 0 ? moment / pressure : Vec{};
  const Vec normal = to_metres(placed.normal) / step_seconds;
  return {Load{nullptr, Load::Kind::normal, at, pressure * normal},
          Load{nullptr, Load::Kind::friction, at, -rubbing * left_of(normal)}};
}

Crowd::Crowd(SurfaceRule surfaces) : surfaces_(std::move(surfaces)) {}
Crowd::~Crowd() = default;

bool Crowd::suits(const Body& body) {
  const bool plain = body.outline && (body.outline->round() || body.outline->is_box());
  return body.slides() && body.turns() && plain && body.x.mass > 0 && !body.bouncy &&
         std::abs(body.x.position) + std::abs(body.y.position) < furthest &&
         norm(body.velocity()) < fastest_member && std::abs(body.angle.velocity) < fastest_spin;
}

void Crowd::cast(Body& body, Role new_role, const std::vector<Body*>& bodies) {
  const Role old_role = role(body);
  if (new_role == old_role || body.carrier != nullptr) return;
  if (!state_) {
    state_ = std::make_unique<State>(surfaces_);
    for (Body* other : bodies) {
      if (other->outline && other->fixed()) state_->make_twin(*other);
    }
  }
  roles_.resize(std::max<std::size_t>(roles_.size(), body.id + 1));
  state_->twins.resize(roles_.size());
  roles_[body.id] = new_role;
  b2Body*& twin = state_->twins[body.id];
  if (old_role == Role::none) {
    twin = state_->make_twin(body);
    ++count_;
  } else if (new_role == Role::none) {
    state_->world.DestroyBody(std::exchange(twin, nullptr));
    --count_;
  } else {
    put(*twin, body);
  }
  for (Freedom* freedom : body.freedoms()) freedom->force = freedom->still_steps = 0;
}

void Crowd::thin_out(std::size_t fewest) {
  if (empty()) return;
  Groups heaps(roles_.size());
  for (b2Contact* contact = state_->world.GetContactList(); contact != nullptr;
       contact = contact->GetNext()) {
    const auto [a, b] = twins_of(*contact);
    if (a->GetType() == b->GetType()) heaps.join(body_of(a).id, body_of(b).id);
  }
  std::vector<std::size_t> sizes(roles_.size());
  for (int id = 0; id < std::ssize(roles_); ++id) ++sizes[heaps.of(id)];
  for (int id = 0; id < std::ssize(roles_); ++id) {
    b2Body* twin = state_->twins[id];
    if (roles_[id] == Role::member && twin->IsAwake() && sizes[heaps.of(id)] < fewest)
      cast(body_of(twin), Role::none, {});
  }
}

double Crowd::step(const std::vector<Load>& loads, bool rehearsal) {
  if (empty()) return 0;
  bool awake = false;
  bool fast = false;
  for (b2Body* twin : state_->twins) {
    if (twin == nullptr) continue;
    const Body& body = body_of(twin);
    if (role(body) == Role::guest && body.x.still_steps == 0) put(*twin, body);
    awake = awake || twin->IsAwake();
    fast = fast || norm(body.velocity()) > tunnelling_speed;
  }
  if (!awake) return 0;
  for (const Load& load : loads) {
    if (role(*load.body) == Role::guest)
      state_->twins[load.body->whole().id]->ApplyForce(to_units(load.force), to_units(load.at), false);
  }
  {
    // Box2D counts its searches for a time of impact in globals.
    static std::mutex counters;
    std::unique_lock lock(counters, std::defer_lock);
    if (fast) lock.lock();
    state_->world.SetContinuousPhysics(fast);
    state_->world.Step(static_cast<float>(step_seconds), velocity_passes, position_passes);
  }
  if (std::exchange(state_->crushed, false)) fire(Guard::crush);

  double heat = 0;
  for (b2Body* twin : state_->twins) {
    if (twin == nullptr) continue;
    Body& body = body_of(twin);
    if (role(body) == Role::guest) {
      Vec force;
      double torque = 0;
      for (b2ContactEdge* edge = twin->GetContactList(); edge != nullptr; edge = edge->next) {
        if (role(body_of(edge->other)) != Role::member || !edge->contact->IsTouching()) continue;
        for (const Load& load : State::loads_of(*edge->contact)) {
          const Vec own = (twins_of(*edge->contact)[1] == twin ? 1 : -1) * load.force;
          force += own;
          torque += cross(load.at - body.position(), own);
        }
      }
      body.x.force = force.x;
      body.y.force = force.y;
      body.angle.force = torque;
      body.x.still_steps = 0;
    } else if (rehearsal) {
      put(*twin, body);
    } else if (twin->IsAwake() || body.velocity() != Vec{}) {
      const Vec at = to_metres(twin->GetPosition());
      const Vec velocity = to_metres(twin->GetLinearVelocity());
      const double omega = twin->GetAngularVelocity();
      // The work of its contacts' impulses, and of the shifts by which Box2D keeps it out of others.
      const Vec mean = mix(body.velocity(), velocity, 0.5);
      heat -= body.x.mass * dot(velocity - body.velocity() - Vec{0, step_seconds * body.y.fall}, mean) +
              body.angle.mass * (omega - body.angle.velocity) * (omega + body.angle.velocity) / 2;
      heat += body.y.mass * body.y.fall * (at.y - body.y.position - step_seconds * mean.y);
      body.place(at);
      body.angle.position += std::remainder(twin->GetAngle() - body.angle.position, full_turn);
      body.launch(velocity);
      body.spin(omega);
      carry_casters(body);
    }
  }
  return heat;
}

void Crowd::report(std::vector<Load>& loads) const {
  if (empty()) return;
  for (b2Contact* contact = state_->world.GetContactList(); contact != nullptr;
       contact = contact->GetNext()) {
    if (!contact->IsTouching()) continue;
    const auto [a, b] = twins_of(*contact);
    if (role(body_of(a)) != Role::member && role(body_of(b)) != Role::member) continue;
    for (const Load& load : State::loads_of(*contact)) {
      loads.push_back({&body_of(b), load.kind, load.at, load.force});
      loads.push_back({&body_of(a), load.kind, load.at, -load.force});
    }
  }
}

}  // namespace ropelab::engine
