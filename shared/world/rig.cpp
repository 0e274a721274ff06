// Building a rig's pieces and their surroundings. Connections are in links.cpp, and contacts in surfaces.cpp.
#include "world/rig.hpp"

#include "base/characters.hpp"
#include "base/limits.hpp"
#include "schema/kinds.hpp"

namespace ropelab::engine {
namespace {

constexpr unsigned format_version = 1;

void check_id(const std::string& id, const Check& check) {
  if (id.empty()) check.refuse(say::piece_without_id());
  check.range(say::the_length_of_id, static_cast<double>(count_characters(id)), 1, limits::id_characters,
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
  lay_floor();
  check_hollows();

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
  for (Cushion& cushion : cushions) mechanics.add(cushion);
  watching.start(pieces, states, seconds_, [this](int piece) { return check_of(piece); });
}

Check Rig::check_of(int piece) const {
  return Check(
      [this, piece] {
        return id(piece).empty() ? say::nameless_piece(piece) : say::named_piece(piece, id(piece));
      },
      lowest_place(scene));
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
  check.range(say::the_length_of_title, static_cast<double>(count_characters(scene.title())), 0,
              limits::title_characters, say::characters);
  check.range(say::the_size_of_equipment, size(), 0, limits::pieces);
  check.range(say::the_number_of_connections, scene.connections_size(), 0, limits::connections);
  check.field(scene, "view");
  const double gravity = check.field(scene, "gravity");
  scenery.gravity = has_floor_edge(scene) ? gravity : 0;
  scenery.floor = has_floor_edge(scene) ? 0 : -HUGE_VAL;
  check.field(scene, "hand_force");
  const auto passes = static_cast<std::uint32_t>(check.field(scene, "shape_passes"));
  if (passes != 5 && passes != 10 && passes != 20) check.refuse(say::shape_passes_unknown(passes));
  scenery.passes = static_cast<int>(passes);
  // It may reach below the floor, so that it never stands in the way of a change of view.
  for (const auto& [name, corner] : {std::pair("from", &scene.sight().from()), {"to", &scene.sight().to()}}) {
    const std::string field = std::string("sight.") + name;
    check.range(field + ".x", corner->x(), -limits::bench_half_width, limits::bench_half_width, "m");
    check.range(field + ".y", corner->y(), -limits::bench_height, limits::bench_height, "m");
  }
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
      if (body.outline && flexible(piece) == nullptr) solids_.push_back(&body);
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

}  // namespace ropelab::engine
