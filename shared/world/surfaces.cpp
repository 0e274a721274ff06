// Which of a rig's bodies meet, and how.
#include "mechanics/floor_friction.hpp"
#include "schema/kinds.hpp"
#include "world/rig.hpp"

namespace ropelab::engine {
namespace {

constexpr int the_floor = -1;
constexpr double floor_depth = 10;

Surface usual_surface() {
  proto::Surface usual;
  schema::fill_in_defaults(usual);
  return {usual.static_friction(), usual.kinetic_friction(), usual.restitution()};
}

}  // namespace

void Rig::read_surfaces() {
  for (int i = 0; i < scene.surfaces_size(); ++i) {
    const proto::Surface& surface = scene.surfaces(i);
    const Check check([i] { return "surfaces[" + std::to_string(i) + "]"; });
    const auto side = [&](const std::string& name) {
      return name == "floor" && !indices_.contains(name) ? the_floor : piece_named(name, check);
    };
    const int a = side(surface.a());
    const int b = side(surface.b());
    if (a == b) check.refuse(say::surface_with_itself(surface.a()));
    check.fields(surface);
    const double kinetic = surface.kinetic_friction();
    // Whatever slows a moving block also holds it still.
    Surface read{std::max(kinetic, surface.static_friction()), kinetic, surface.restitution(),
                 surface.sticky()};
    if (surface.sticky() && surface.has_stiffness()) check.refuse(say::surface_sticky_and_soft());
    // A pair that is too stiff to be followed is hard.
    if (surface.has_stiffness() &&
        surface.stiffness() * (mobility(a) + mobility(b)) < fastest_resolved * fastest_resolved)
      read.cushion = &cushions.emplace_back(surface.stiffness(), surface.restitution());
    if (!surfaces_.emplace(std::minmax(a, b), read).second) check.refuse(say::surface_repeated());
    for (const int piece : {a, b}) {
      if (piece == the_floor || (read.restitution == 0 && !read.sticky && read.cushion == nullptr)) continue;
      for (Body& body : pieces[piece]->bodies) body.bouncy = true;
    }
  }
}

// Per kilogram. An ideal part is as heavy as what it is tied to, which may be anything.
double Rig::mobility(int piece) const {
  if (piece == the_floor) return 0;
  double mass = 0;
  for (const Body& body : pieces[piece]->bodies) mass += body.x.mass;
  if (mass == 0) return 0;
  // A corner gives way more readily, but one brief blow can be followed up to twice the usual stiffness.
  const Body& main = pieces[piece]->bodies.front();
  const double turning =
      main.swings && main.outline ? std::pow(main.outline->outer_radius(), 2) / main.angle.mass : 0;
  return std::max(1 / mass, (1 / mass + turning) / 2);
}

void Rig::lay_floor() {
  if (has_floor_edge(scene)) {
    extra_bodies_.emplace_back().outline =
        Outline::box(2 * limits::saved_metres, floor_depth, {0, -floor_depth / 2});
    solids_.push_back(&extra_bodies_.back());
    return;
  }
  const double gravity = schema::number_in(scene, "gravity");
  for (int piece = 0; piece < size(); ++piece) {
    const Surface floor = listed_surface(piece, the_floor);
    for (Body& body : pieces[piece]->bodies) {
      if (!body.slides() || body.x.mass * gravity * floor.static_friction == 0) continue;
      joints_.push_back(
          std::make_unique<FloorFriction>(body, gravity, floor.static_friction, floor.kinetic_friction));
    }
  }
}

void Rig::check_hollows() const {
  if (pieces.empty()) return;
  const auto ball = std::ranges::max_element(pieces, {}, &Equipment::rolling_radius);
  const auto track = std::ranges::min_element(pieces, {}, &Equipment::tightest_hollow);
  if ((*ball)->rolling_radius < (*track)->tightest_hollow) return;
  check_of(static_cast<int>(track - pieces.begin()))
      .refuse(say::track_too_tight((*track)->tightest_hollow, id(static_cast<int>(ball - pieces.begin())),
                                   (*ball)->rolling_radius));
}

Surface Rig::listed_surface(int a, int b) const {
  static const Surface unlisted = usual_surface();
  const auto surface = surfaces_.find(std::minmax(a, b));
  return surface != surfaces_.end() ? surface->second : unlisted;
}

bool Rig::clamped_to_board(int piece) const {
  for (int other = 0; other < size(); ++other) {
    if (units_.of(other) == units_.of(piece) && pieces[other]->bodies.front().fixed()) return true;
  }
  return false;
}

// A massless bar that is hooked at both ends is only a distance.
bool Rig::is_link(int piece) const {
  const Body& body = pieces[piece]->bodies.front();
  const std::vector<int>& hooks = hooks_[units_.of(piece)];
  return body.swings && body.slides() && body.x.mass == 0 &&
         std::ranges::adjacent_find(hooks, std::not_equal_to()) != hooks.end();
}

// Whether it is the first body's doing that two bodies of different pieces do not collide.
bool Rig::passes(const Body& body, const Body& other) const {
  // A link passes its own linkage, and one that is only there to be read passes all that moves.
  if (is_link(body.piece) && other.piece != the_floor) {
    const bool is_read = schema::is(scene.equipment(body.piece), schema::Trait::INSTRUMENT);
    if (is_read ? other.moves() : assembled(body.piece, other.piece)) return true;
  }
  // Like a rope, a chain meets only wheels and what stands still.
  if (beads(body.piece) != nullptr && other.moves() && pieces[other.piece]->wheels.empty()) return true;
  // A shot starts inside its launcher, which therefore passes all that it could fire.
  if (const std::vector<Port>& ports = pieces[body.piece]->ports; !ports.empty() && ports.front().charge) {
    if (other.moves() && other.piece != the_floor && pieces[other.piece]->find_port("centre") != nullptr)
      return true;
  }
  // Nothing gets away from what is mounted over its pivot.
  if (other.moves() || !body.slides()) return false;
  return std::ranges::any_of(pivots_[body.piece], [&](const Point& point) {
    const Vec pivot = other.pose().to_local(point.position());
    const double apart = distance(other.outline->nearest(pivot), pivot);
    return apart < 0.99 * pieces[body.piece]->girth || (apart == 0 && other.outline->round());
  });
}

std::optional<Surface> Rig::surface_between(const Body& a, const Body& b) const {
  const Surface listed = listed_surface(a.piece, b.piece);
  // Fingers on a rope, and places where ropes meet, touch only what the rope does.
  for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    const Cord* rope = one->piece != the_floor ? cord(one->piece) : nullptr;
    if (rope == nullptr) continue;
    const bool met = other->piece == the_floor ||
                     (!pieces[other->piece]->wheels.empty() && !rope->route().ignores(other->piece));
    return met ? std::optional(Surface{}) : std::nullopt;
  }
  if ((a.piece != the_floor && passes(a, b)) || (b.piece != the_floor && passes(b, a))) return std::nullopt;
  if (a.piece == the_floor || b.piece == the_floor)
    return listed.sticky && clamped_to_board(std::max(a.piece, b.piece)) ? std::nullopt
                                                                         : std::optional(listed);
  const int unit_a = units_.of(a.piece);
  const int unit_b = units_.of(b.piece);
  if (unit_a == unit_b || meshed_units_.contains(std::minmax(unit_a, unit_b)) ||
      std::ranges::find_first_of(hooks_[unit_a], hooks_[unit_b]) != hooks_[unit_a].end())
    return std::nullopt;
  // A lever cannot get away from what is mounted over its pivot.
  if (!a.slides() && !b.slides()) {
    const auto [lever, other] = a.turns() && !a.outline->round() ? std::pair(&a, &b) : std::pair(&b, &a);
    const Vec pivot = other->pose().to_local(lever->position());
    if (distance(other->outline->nearest(pivot), pivot) < lever->outline->half_size.y) return std::nullopt;
  }
  return listed;
}

}  // namespace ropelab::engine
