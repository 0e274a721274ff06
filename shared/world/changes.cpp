#include "world/changes.hpp"

#include "base/limits.hpp"
#include "equipment/rope_state.hpp"
#include "rope/laying.hpp"
#include "world/capture.hpp"

namespace ropelab::engine {
namespace {

template <class Message, class Test>
void erase_from(google::protobuf::RepeatedPtrField<Message>& list, Test test) {
  list.erase(std::remove_if(list.begin(), list.end(), test), list.end());
}

std::string piece_of(const std::string& port) { return port.substr(0, port.find('.')); }

// "cord_2", "cord_3", ... for the parts of "cord", and of those parts in turn.
std::string fresh_id(const proto::Scene& scene, std::string id) {
  const std::size_t digits = id.find_last_not_of("0123456789");
  if (digits != std::string::npos && digits > 0 && digits + 1 < id.size() && id[digits] == '_')
    id.resize(digits);
  if (id.size() > limits::id_characters - 5) id = "rope";
  for (int number = 2;; ++number) {
    std::string fresh = id + "_" + std::to_string(number);
    if (std::ranges::find(scene.equipment(), fresh, &proto::Piece::id) == scene.equipment().end())
      return fresh;
  }
}

double stiffness_of_part(const Cord& cord, double length) {
  return std::min(cord.fibre().modulus / length, schema::facts_of(proto::FieldFacts::STRENGTH).most());
}

void hand_over_end_b(const std::string& from, const std::string& to, proto::Scene& scene) {
  for (proto::Connection& connection : *scene.mutable_connections()) {
    for (std::string* port : {connection.mutable_a(), connection.mutable_b()}) {
      if (*port == from + ".b") *port = to + ".b";
    }
  }
}

// The first part keeps the cord's id, and the last takes over the ties of its end b.
void cut_cord(const Rig& rig, int piece, const std::vector<double>& cuts, Cutting& cutting) {
  proto::Scene& scene = *cutting.snapshot.mutable_scene();
  const Cord& cord = *rig.cord(piece);
  const std::string& id = rig.id(piece);
  const proto::Rope& whole = rig.scene.equipment(piece).rope();
  std::string last_id;
  double start = cord.route().loop ? cuts.front() : 0;
  for (const CordState& part : cord.parts(cuts)) {
    const bool first = last_id.empty();
    last_id = first ? id : fresh_id(scene, id);
    proto::Piece& authored = first ? *scene.mutable_equipment(piece) : *scene.add_equipment();
    proto::PieceState& state =
        first ? *cutting.snapshot.mutable_pieces(piece) : *cutting.snapshot.add_pieces();
    authored.set_id(last_id);
    authored.mutable_rope()->clear_pretension();
    if (whole.has_breaks_at()) authored.mutable_rope()->set_breaks_at(whole.breaks_at());
    if (whole.has_stiffness())
      authored.mutable_rope()->set_stiffness(stiffness_of_part(cord, part.route.length));
    describe_route(part.route, rig.scene, *authored.mutable_rope());
    state.set_id(last_id);
    write_state(part, rig.scene, *state.mutable_rope());
    cutting.offcuts.push_back({id, last_id, start, part.route.length});
    start += part.route.length;
  }
  hand_over_end_b(id, last_id, scene);
  cutting.cuts += static_cast<int>(cuts.size());
}

// The same for a chain, whose parts also keep its surfaces.
void cut_beads(const Rig& rig, int piece, std::vector<std::size_t> cuts, Cutting& cutting) {
  proto::Scene& scene = *cutting.snapshot.mutable_scene();
  const Beads& beads = *rig.beads(piece);
  const std::string& id = rig.id(piece);
  const proto::PieceState whole = cutting.snapshot.pieces(piece);
  const auto surfaces = scene.surfaces();
  cutting.cuts += static_cast<int>(cuts.size());
  cuts.push_back(beads.end_body(1));
  beads.keep_part(beads.end_body(0), cuts.front(), rig.scene, *scene.mutable_equipment(piece),
                  *cutting.snapshot.mutable_pieces(piece));
  cutting.offcuts.push_back({id, id, 0, beads.along(cuts.front())});
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const std::string part_id = fresh_id(scene, id);
    proto::Piece& part = *scene.add_equipment() = rig.scene.equipment(piece);
    proto::PieceState& state = *cutting.snapshot.add_pieces() = whole;
    part.set_id(part_id);
    part.clear_name();
    state.set_id(part_id);
    beads.keep_part(cuts[i - 1], cuts[i], rig.scene, part, state);
    const double start = beads.along(cuts[i - 1]);
    cutting.offcuts.push_back({id, part_id, start, beads.along(cuts[i]) - start});
    for (proto::Surface surface : surfaces) {
      if (surface.a() != id && surface.b() != id) continue;
      *(surface.a() == id ? surface.mutable_a() : surface.mutable_b()) = part_id;
      *scene.add_surfaces() = surface;
    }
  }
  hand_over_end_b(id, cutting.offcuts.back().id, scene);
}

// An end that comes loose must be placed by the scene from then on.
void describe_ends(const Rig& rig, const Link& link, proto::Snapshot& snapshot) {
  for (const PortOf port : {link.a, link.b}) {
    if (port.kind() != Port::Kind::end) continue;
    rig.flexible(port.piece)->describe(rig.scene, *snapshot.mutable_scene()->mutable_equipment(port.piece));
  }
}

// A belt that loses a wheel closes round the others if it can, and otherwise comes apart there.
void take_wheel_from_belt(const Rig& rig, int belt, const Node& wrap, Cutting& cutting) {
  const Route& route = rig.cord(belt)->route();
  const auto stays = [&](const Node& node) { return node.wheel->piece() != wrap.wheel->piece(); };
  const bool plain = std::ranges::all_of(route.nodes, [&](const Node& node) {
    return !stays(node) ||
           (node.sense == route.nodes[stays(route.nodes[0]) ? 0 : 1].sense && node.sweep < full_turn);
  });
  if (std::ranges::count_if(route.nodes, stays) < 2 || !plain)
    return cut_cord(rig, belt, {wrap.along + wrap.arc() / 2}, cutting);
  cutting.snapshot.mutable_pieces(belt)->clear_rope();
}

}  // namespace

Cutting cut(const Rig& rig, const std::vector<Vec>& stroke) {
  Cutting cutting;
  const auto cut_at = [&](int piece, const auto& cuts, auto cut_kind) {
    if (cuts.empty()) return;
    Check(say::after_this_cut)
        .range(say::the_number_of_pieces, rig.size() + cutting.cuts + static_cast<double>(cuts.size()), 0,
               limits::pieces);
    if (cutting.cuts == 0) cutting.snapshot = capture_in_motion(rig);
    cut_kind(rig, piece, cuts, cutting);
  };
  for (int piece = 0; piece < rig.size(); ++piece) {
    if (const Cord* cord = rig.cord(piece)) cut_at(piece, cord->crossings(stroke), cut_cord);
    if (const Beads* beads = rig.beads(piece)) cut_at(piece, beads->crossings(stroke), cut_beads);
  }
  return cutting;
}

Cutting part_overloaded(const Rig& rig) {
  Cutting cutting;
  for (int piece = 0; piece < rig.size() && rig.size() + cutting.cuts < limits::pieces; ++piece) {
    const std::optional<double> along = rig.cord(piece) != nullptr ? rig.cord(piece)->parted() : std::nullopt;
    if (!along) continue;
    if (cutting.cuts == 0) cutting.snapshot = capture_in_motion(rig);
    cut_cord(rig, piece, {*along}, cutting);
  }
  return cutting;
}

proto::Snapshot unhook(const Rig& rig, const proto::Connection& connection) {
  const Check check;
  const PortOf a = rig.port_named(connection.a(), check);
  const PortOf b = rig.port_named(connection.b(), check);
  const auto link = std::ranges::find_if(rig.links, [&](const Link& other) {
    return (other.a == a && other.b == b) || (other.a == b && other.b == a);
  });
  if (link == rig.links.end()) check.refuse(say::not_connected(connection.a(), connection.b()));
  proto::Snapshot snapshot = capture_in_motion(rig);
  describe_ends(rig, *link, snapshot);
  snapshot.mutable_scene()->mutable_connections()->DeleteSubrange(static_cast<int>(link - rig.links.begin()),
                                                                  1);
  return snapshot;
}

proto::Snapshot remove(const Rig& rig, int piece) {
  Cutting cutting{capture_in_motion(rig)};
  proto::Snapshot& snapshot = cutting.snapshot;
  for (const Link& link : rig.links) {
    if (link.a.piece == piece || link.b.piece == piece) describe_ends(rig, link, snapshot);
  }
  for (int belt = 0; belt < rig.size(); ++belt) {
    if (rig.cord(belt) == nullptr || !rig.cord(belt)->route().loop) continue;
    const std::vector<Node>& nodes = rig.cord(belt)->route().nodes;
    const auto wrap =
        std::ranges::find_if(nodes, [&](const Node& node) { return node.wheel->piece() == piece; });
    if (wrap != nodes.end()) take_wheel_from_belt(rig, belt, *wrap, cutting);
  }

  const std::string& id = rig.id(piece);
  proto::Scene& scene = *snapshot.mutable_scene();
  scene.mutable_equipment()->DeleteSubrange(piece, 1);
  snapshot.mutable_pieces()->DeleteSubrange(piece, 1);
  erase_from(*scene.mutable_connections(), [&](const proto::Connection& link) {
    return piece_of(link.a()) == id || piece_of(link.b()) == id;
  });
  erase_from(*scene.mutable_surfaces(),
             [&](const proto::Surface& surface) { return surface.a() == id || surface.b() == id; });
  for (proto::Piece& other : *scene.mutable_equipment()) {
    if (!other.has_rope()) continue;
    erase_from(*other.mutable_rope()->mutable_around(),
               [&](const proto::Around& around) { return around.wheel() == id; });
  }
  return snapshot;
}

proto::Piece trace(const Rig& rig, const std::vector<Vec>& stroke, bool loop) {
  double length = 0;
  for (std::size_t i = 1; i < stroke.size(); ++i) length += distance(stroke[i - 1], stroke[i]);
  Check().range(say::the_length_of_stroke, length, 0, limits::rope_metres, "m");
  const Route route = thread_route(rig.scenery, stroke, loop);
  if (route.nodes.size() < 2) Check().refuse(say::stroke_lacks_wheels());
  proto::Piece piece;
  describe_route(route, rig.scene, *piece.mutable_rope());
  return piece;
}

}  // namespace ropelab::engine
