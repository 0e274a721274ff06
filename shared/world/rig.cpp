// Building a rig's pieces and their surroundings. Connections are in links.cpp.
#include "world/rig.hpp"

#include "base/limits.hpp"
#include "schema/kinds.hpp"

namespace ropelab::engine {
namespace {

constexpr unsigned format_version = 1;
constexpr int the_floor = -1;
constexpr double floor_depth = 10;

Surface usual_surface() {
  proto::Surface usual;
  schema::fill_in_defaults(usual);
  return {usual.static_friction(), usual.kinetic_friction(), usual.restitution()};
}

std::size_t characters(const std::string& text) {
  return std::ranges::count_if(text,
                               [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; });
}

void check_id(const std::string& id, const Check& check) {
  if (id.empty()) check.refuse(say::piece_without_id());
  check.range(say::the_length_of_id, static_cast<double>(characters(id)), 1, limits::id_characters,
              say::characters);
  if (std::ranges::any_of(
          id, [](unsigned char letter) { return letter == '.' || letter < 0x20 || letter == 0x7F; })) {
    check.refuse(say::id_malformed());
  }
}

void restore(const proto::BodyState& state, Body& body, const Check& check) {
  check.range(say::a_body_place, norm({state.x(), state.y()}), 0, limits::saved_metres,
              say::metres_from_origin);
  check.range(say::a_body_angle, state.angle(), -limits::saved_angle, limits::saved_angle);
  check.range(say::a_body_speed, norm({state.vx(), state.vy()}) + std::abs(state.omega()), 0,
              limits::saved_speed);
  body.place({state.x(), state.y()});
  body.angle.position = state.angle();
  body.launch({state.vx(), state.vy()});
  body.spin(state.omega());
}

}  // namespace

Rig::Rig(const proto::Snapshot& snapshot, const RigOptions& options)
    : scene(snapshot.scene()),
      mechanics([this](const Body& a, const Body& b) { return surface_between(a, b); }) {
  wait(snapshot.step());
  read_settings();
  const States states = make_pieces(snapshot, options);
  read_links(states);
  read_surfaces();
  make_scenery();
  for (const Link& link : links) join(link);
  fasten_ends(states, options.refit_ropes);
  extra_bodies_.emplace_back().outline =
      Outline::box(2 * limits::saved_metres, floor_depth, {0, -floor_depth / 2});

  for (int piece = 0; piece < size(); ++piece) {
    if (auto* rope = dynamic_cast<Rope*>(cord(piece))) ropes.push_back(rope);
  }
  double metres = 0;
  for (int piece = 0; piece < size(); ++piece)
    metres += cord(piece) != nullptr ? cord(piece)->route().length : 0;
  Check().range(say::the_length_of_all_ropes, metres, 0, limits::rope_metres + 1e-6, "m");

  mechanics.add(scenery);
  for (Body& body : extra_bodies_) mechanics.add(body);
  for (const auto& piece : pieces) {
    for (Body& body : piece->bodies) mechanics.add(body);
    for (const auto& constraint : piece->constraints) mechanics.add(*constraint);
  }
  for (const auto& joint : joints_) mechanics.add(*joint);
  watching.start(pieces, states, seconds_, [this](int piece) { return check_of(piece); });
}

Check Rig::check_of(int piece) const {
  return Check([this, piece] {
    return id(piece).empty() ? say::nameless_piece(piece) : say::named_piece(piece, id(piece));
  });
}

Order Rig::order_of(int piece, const Check& check) const {
  return {scene.equipment(piece), check, piece, gravity(), &seconds_};
}

void Rig::wait(std::uint64_t steps) {
  steps_ += steps;
  seconds_ = static_cast<double>(steps_) * step_seconds;
}

int Rig::piece_named(const std::string& id, const Check& check) const {
  const auto found = indices_.find(id);
  if (found == indices_.end()) check.refuse(say::no_such_piece(id));
  return found->second;
}

void Rig::read_settings() {
  const Check check;
  if (scene.version() > format_version) {
    check.refuse(say::scene_too_new(scene.version(), format_version));
  }
  check.range(say::the_length_of_title, static_cast<double>(characters(scene.title())), 0,
              limits::title_characters, say::characters);
  check.range(say::the_size_of_equipment, size(), 0, limits::pieces);
  check.range(say::the_number_of_connections, scene.connections_size(), 0, limits::connections);
  scenery.gravity = check.field(scene, "gravity");
  check.field(scene, "hand_force");
  const auto passes = static_cast<std::uint32_t>(check.field(scene, "shape_passes"));
  if (passes != 5 && passes != 10 && passes != 20) check.refuse(say::shape_passes_unknown(passes));
  scenery.passes = static_cast<int>(passes);
}

Rig::States Rig::make_pieces(const proto::Snapshot& snapshot, const RigOptions& options) {
  int bead_count = 0;  // Each costs as much as a piece.
  for (int piece = 0; piece < size(); ++piece) {
    const Check check = check_of(piece);
    check_id(id(piece), check);
    if (const auto [first, fresh] = indices_.emplace(id(piece), piece); !fresh) {
      check.refuse(say::id_repeated(first->second));
    }
    pieces.push_back(make_equipment(order_of(piece, check)));
    flexibles_.push_back(dynamic_cast<Flexible*>(pieces.back().get()));
    mounted_.push_back(schema::is(scene.equipment(piece), schema::Trait::MOUNTED));
    bead_count += beads(piece) != nullptr ? beads(piece)->count() : 0;
    check.range(say::the_number_of_beads, bead_count, 0, limits::pieces);
  }

  States states(pieces.size());
  for (const proto::PieceState& state : snapshot.pieces()) {
    const int piece = piece_named(state.id(), Check(say::the_saved_states));
    if (state.bodies().empty() && !state.has_rope()) continue;
    states[piece] = &state;
    // A pulley that has just been made movable gains a body, which starts like the first.
    std::deque<Body>& bodies = pieces[piece]->bodies;
    if (bodies.empty() != state.bodies().empty()) check_of(piece).refuse(say::state_of_other_kind());
    for (int i = 0; i < static_cast<int>(bodies.size()); ++i) {
      restore(state.bodies(i < state.bodies_size() ? i : 0), bodies[i], check_of(piece));
    }
  }

  for (int piece = 0; piece < size(); ++piece) {
    const bool held = options.held_still.contains(id(piece));
    for (Body& body : pieces[piece]->bodies) {
      if (held && body.slides()) {
        body.x.fixed = body.y.fixed = true;
        body.angle.fixed = body.angle.fixed || body.swings;
      }
      if (!body.slides()) body.launch({});
      if (!body.turns()) body.spin(0);
    }
    pieces[piece]->placed();
  }
  return states;
}

void Rig::make_scenery() {
  Groups trains(pieces.size());
  for (const Link& link : links) {
    if (link.kind == Link::Kind::mesh || link.kind == Link::Kind::shaft)
      trains.join(link.a.piece, link.b.piece);
  }
  scenery.expect_trains(pieces.size());
  std::vector<bool> winches(pieces.size());
  for (const Link& link : links) {
    for (const PortOf port : {link.a, link.b}) {
      if (port.kind() == Port::Kind::rim) winches[trains.of(port.piece)] = true;
    }
  }
  std::vector<bool> resists(pieces.size());
  for (int piece = 0; piece < size(); ++piece) {
    if (pieces[piece]->wheels.empty() || !pieces[piece]->wheels.front().ideal)
      resists[trains.of(piece)] = true;
  }
  first_wheels_.assign(pieces.size(), nullptr);
  for (int piece = 0; piece < size(); ++piece) {
    for (Wheel wheel : pieces[piece]->wheels) {
      wheel.block = blocks_.of(piece);
      wheel.train = trains.of(piece);
      wheel.ideal = !resists[wheel.train];
      wheel.winch = winches[wheel.train];
      const Wheel& added = scenery.add(wheel);
      if (wheel.kind != Wheel::Kind::corner) {
        first_wheels_[piece] = &added;
      } else if (wheel.corner == 0) {
        scenery.tables.push_back(&wheel.body());
      }
    }
  }
}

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
    const Surface read{std::max(kinetic, surface.static_friction()), kinetic, surface.restitution()};
    if (!surfaces_.emplace(std::minmax(a, b), read).second) check.refuse(say::surface_repeated());
    for (const int piece : {a, b}) {
      if (piece == the_floor || read.restitution == 0) continue;
      for (Body& body : pieces[piece]->bodies) body.bouncy = true;
    }
  }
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
  static const Surface unlisted = usual_surface();
  const auto listed = [&] {
    const auto surface = surfaces_.find(std::minmax(a.piece, b.piece));
    return surface != surfaces_.end() ? surface->second : unlisted;
  };
  // Fingers on a rope, and places where ropes meet, touch only what the rope does.
  for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    const Cord* rope = one->piece != the_floor ? cord(one->piece) : nullptr;
    if (rope == nullptr) continue;
    const bool met = other->piece == the_floor ||
                     (!pieces[other->piece]->wheels.empty() && !rope->route().ignores(other->piece));
    return met ? std::optional(Surface{}) : std::nullopt;
  }
  if ((a.piece != the_floor && passes(a, b)) || (b.piece != the_floor && passes(b, a))) return std::nullopt;
  if (a.piece == the_floor || b.piece == the_floor) return listed();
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
  return listed();
}

}  // namespace ropelab::engine
