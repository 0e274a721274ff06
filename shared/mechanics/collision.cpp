#include "mechanics/collision.hpp"

#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>
#include <box2d/box2d.h>

#include <mutex>

namespace ropelab::engine {
namespace {

// Box2D's tolerances suit bodies of about one unit.
constexpr double units_per_metre = 10;
constexpr double leeway = 0.03;

float to_units(double metres) { return static_cast<float>(metres * units_per_metre); }
b2Vec2 to_units(Vec metres) { return {to_units(metres.x), to_units(metres.y)}; }
Vec to_metres(b2Vec2 units) { return Vec{units.x, units.y} / units_per_metre; }

class Shape {
 public:
  Shape(const Outline& outline, double skin) : round_(outline.round()) {
    disc_.m_radius = to_units(outline.radius + skin);
    if (round_) return;
    box_.SetAsBox(to_units(outline.half_size.x), to_units(outline.half_size.y), to_units(outline.centre), 0);
    box_.m_radius = to_units(skin);
  }
  const b2Shape* any() const { return round_ ? static_cast<const b2Shape*>(&disc_) : &box_; }
  const b2CircleShape* disc() const { return &disc_; }
  const b2PolygonShape* box() const { return &box_; }

 private:
  bool round_;
  b2CircleShape disc_;
  b2PolygonShape box_;
};

Vec start_of(const Body& body) { return {body.x.start, body.y.start}; }

// How far any point of the outline has moved in this step, but for the body's translation.
double swing_of(const Body& body) {
  if (body.outline->round()) return 0;
  return std::min(2.0, std::abs(body.angle.position - body.angle.start)) * body.outline->outer_radius();
}

double travel_of(const Body& body) { return distance(start_of(body), body.position()) + swing_of(body); }
bool moves(const Body& body) { return body.slides() || (body.turns() && !body.outline->round()); }

double thinnest(const Outline& outline) {
  return outline.round() ? outline.radius : std::min(outline.half_size.x, outline.half_size.y);
}

Pose pose_at(const Body& body, double share) {
  return {mix(start_of(body), body.position(), share),
          heading(std::lerp(body.angle.start, body.angle.position, share))};
}

// Box2D's floats leave a point up to a micrometre off the edge that it lies on.
Vec onto_edges(Vec local, const Outline& box) {
  const auto snap = [](double value, double half) {
    return std::abs(std::abs(value) - half) < 2e-5 ? std::copysign(half, value) : value;
  };
  const Vec offset = local - box.centre;
  return box.centre + Vec{snap(offset.x, box.half_size.x), snap(offset.y, box.half_size.y)};
}

// Box2D lengthens a face by the skin, which would hold a block up beyond a table's end.
bool trim_to_face(Manifold& manifold, const Pose& face_pose, const Pose& point_pose) {
  const Outline& face = *manifold.face_body->outline;
  const Vec along = left_of(*manifold.normal);
  const double half = std::abs(dot(along, face.half_size));
  const std::array<Vec, 2> points{manifold.points[0], manifold.points[manifold.count - 1]};
  std::array<double, 2> places{};
  for (std::size_t i = 0; i < 2; ++i) {
    places[i] = dot(along, face_pose.to_local(point_pose.to_world(points[i])) - face.centre);
  }
  if (std::min(places[0], places[1]) > half || std::max(places[0], places[1]) < -half) return false;
  for (std::size_t i = 0; i < manifold.count; ++i) {
    const double excess = places[i] - std::clamp(places[i], -half, half);
    if (excess != 0) manifold.points[i] = mix(points[i], points[1 - i], excess / (places[i] - places[1 - i]));
  }
  return true;
}

std::optional<Manifold> collide(Collision::Pair pair, double share, double margin) {
  if (pair.a->outline->round()) std::swap(pair.a, pair.b);
  std::array poses{pose_at(*pair.a, share), pose_at(*pair.b, share)};
  const Shape a(*pair.a->outline, margin / 2);
  const Shape b(*pair.b->outline, margin / 2);
  b2Transform here;
  here.SetIdentity();
  b2Transform there;
  there.p = to_units(poses[0].to_local(poses[1].origin));
  const Vec facing = unturned(poses[1].facing, poses[0].facing);
  there.q.c = static_cast<float>(facing.x);
  there.q.s = static_cast<float>(facing.y);

  b2Manifold found{};
  if (pair.a->outline->round()) {
    b2CollideCircles(&found, a.disc(), here, b.disc(), there);
  } else if (pair.b->outline->round()) {
    b2CollidePolygonAndCircle(&found, a.box(), here, b.disc(), there);
  } else {
    b2CollidePolygons(&found, a.box(), here, b.box(), there);
  }
  if (found.pointCount == 0) return std::nullopt;
  if (found.type == b2Manifold::e_faceB) {
    std::swap(pair.a, pair.b);
    std::swap(poses[0], poses[1]);
  }
  Manifold manifold{
      .face_body = pair.a, .point_body = pair.b, .count = static_cast<std::size_t>(found.pointCount)};
  if (found.type == b2Manifold::e_circles) return manifold;

  manifold.normal = unit({found.localNormal.x, found.localNormal.y});
  manifold.on_face = onto_edges(to_metres(found.localPoint), *pair.a->outline);
  if (pair.b->outline->round()) return manifold;
  for (std::size_t i = 0; i < manifold.count; ++i) {
    manifold.points[i] = onto_edges(to_metres(found.points[i].localPoint), *pair.b->outline);
  }
  if (!trim_to_face(manifold, poses[0], poses[1])) return std::nullopt;
  return manifold;
}

b2Sweep sweep_of(const Body& body, Vec origin) {
  const double start = std::remainder(body.angle.start, full_turn);
  const double turn = body.outline->round() ? 0 : std::clamp(body.angle.position - body.angle.start, -pi, pi);
  return {{0, 0},
          to_units(start_of(body) - origin),
          to_units(body.position() - origin),
          static_cast<float>(start),
          static_cast<float>(start + turn),
          0};
}

std::optional<double> time_of_impact(Collision::Pair pair) {
  const Shape a(*pair.a->outline, 0);
  const Shape b(*pair.b->outline, 0);
  b2TOIInput input{};
  input.proxyA.Set(a.any(), 0);
  input.proxyB.Set(b.any(), 0);
  input.sweepA = sweep_of(*pair.a, start_of(*pair.a));
  input.sweepB = sweep_of(*pair.b, start_of(*pair.a));
  input.tMax = 1;
  b2TOIOutput output{};
  // Box2D counts these calls in globals that all benches share.
  static std::mutex counters;
  const std::scoped_lock lock(counters);
  b2TimeOfImpact(&output, &input);
  if (output.state == b2TOIOutput::e_separated) return std::nullopt;
  return output.t;
}

}  // namespace

struct Collision::State : b2QueryCallback {
  struct Entry {
    Body* body;
    b2Body* twin;
    Vec place;  // These two are the twin's.
    double angle = 0;
  };

  bool ReportFixture(b2Fixture* fixture) override {
    found.push_back(fixture->GetUserData().pointer);
    return true;
  }
  void search();

  b2World world{{0, 0}};
  std::vector<Entry> entries;
  std::vector<std::size_t> found;
  std::optional<std::vector<Pair>> neighbours;  // Good until a body strays from its twin by the leeway.
  std::vector<Pair> pairs;
};

void Collision::State::search() {
  for (auto& [body, twin, place, angle] : entries) {
    if (!moves(*body)) continue;
    place = body->position();
    angle = body->angle.position;
    twin->SetTransform(to_units(place), static_cast<float>(std::remainder(angle, full_turn)));
  }
  world.Step(0, 0, 0);  // Empties the broad phase's list of moves.

  // The faster of two bodies looks for the slower, and so need only allow for twice its own travel.
  neighbours.emplace();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Body& body = *entries[i].body;
    if (!moves(body)) continue;
    const double own = travel_of(body);
    const double reach = body.outline->outer_radius() + 2 * std::max(own, leeway);
    found.clear();
    world.QueryAABB(
        this, {to_units(body.position() - Vec{reach, reach}), to_units(body.position() + Vec{reach, reach})});
    std::ranges::sort(found);
    for (const std::size_t j : found) {
      Body& other = *entries[j].body;
      if (j == i || (moves(other) && std::pair(travel_of(other), j) > std::pair(own, i))) continue;
      neighbours->push_back(i < j ? Pair{&body, &other} : Pair{&other, &body});
    }
  }
}

Collision::Collision() : state_(std::make_unique<State>()) {}
Collision::~Collision() = default;

void Collision::add(Body& body) {
  b2BodyDef definition;
  definition.type = body.slides() || body.turns() ? b2_kinematicBody : b2_staticBody;
  definition.position = to_units(body.position());
  definition.angle = static_cast<float>(std::remainder(body.angle.position, full_turn));
  b2Body* twin = state_->world.CreateBody(&definition);
  const Shape shape(*body.outline, 0);
  twin->CreateFixture(shape.any(), 0)->GetUserData().pointer = state_->entries.size();
  state_->entries.push_back({&body, twin});
  state_->neighbours.reset();
}

void Collision::remove(const Body& body) {
  auto& entries = state_->entries;
  const auto entry = std::ranges::find(entries, &body, &State::Entry::body);
  state_->world.DestroyBody(entry->twin);
  entries.erase(entry);
  state_->neighbours.reset();
  for (std::size_t i = 0; i < entries.size(); ++i)
    entries[i].twin->GetFixtureList()->GetUserData().pointer = i;
}

const std::vector<Collision::Pair>& Collision::near_pairs() {
  const auto strayed = [](const State::Entry& entry) {
    const Body& body = *entry.body;
    if (!moves(body)) return false;
    const double turned = body.outline->round() ? 0 : std::abs(body.angle.position - entry.angle);
    return distance(body.position(), entry.place) + turned * body.outline->outer_radius() + travel_of(body) >
           leeway;
  };
  if (!state_->neighbours || std::ranges::any_of(state_->entries, strayed)) state_->search();

  const auto reach = [](const Body& body) { return body.outline->outer_radius() + travel_of(body); };
  state_->pairs.clear();
  for (const Pair pair : *state_->neighbours) {
    if (distance(pair.a->position(), pair.b->position()) <= reach(*pair.a) + reach(*pair.b) + 1e-3)
      state_->pairs.push_back(pair);
  }
  return state_->pairs;
}

std::optional<Manifold> Collision::swept(Pair pair) {
  const Vec shift = (pair.a->position() - start_of(*pair.a)) - (pair.b->position() - start_of(*pair.b));
  const double travel = norm(shift) + swing_of(*pair.a) + swing_of(*pair.b);
  const double generous = 2 * travel + 0.002;
  if (travel < 0.25 * std::min(thinnest(*pair.a->outline), thinnest(*pair.b->outline))) {
    return collide(pair, 1, 0) ? collide(pair, 1, generous) : std::nullopt;
  }
  const std::optional<double> share = time_of_impact(pair);
  return share ? collide(pair, *share, generous) : std::nullopt;
}

std::optional<Manifold> Collision::facing(Pair pair, double margin) { return collide(pair, 1, margin); }

}  // namespace ropelab::engine
