#include "world/carrying.hpp"

#include "equipment/rope_state.hpp"
#include "world/capture.hpp"
#include "world/meshing.hpp"

namespace ropelab::engine {
namespace {

template <class HasXAndY>
void displace_place(const Displacement& move, HasXAndY& at) {
  const Vec to = move.of({at.x(), at.y()});
  at.set_x(to.x);
  at.set_y(to.y);
}

// Any other body's angle is a phase or the like.
bool has_direction(Equipment& piece, const Body& body) {
  return body.outline || body.turns() || &body == &piece.frame();
}

void displace_cord(const Displacement& move, proto::RopeState& rope) {
  for (proto::Bend& bend : *rope.mutable_route()) {
    displace_place(move, bend);
    if (!bend.piece().empty()) bend.set_arrive(std::remainder(bend.arrive() + move.turn, full_turn));
  }
  for (proto::Slack& slack : *rope.mutable_slack()) {
    for (int i = 0; i < slack.x_size(); ++i) {
      const Vec to = move.of({slack.x(i), slack.y(i)});
      slack.set_x(i, static_cast<float>(to.x));
      slack.set_y(i, static_cast<float>(to.y));
      slack.set_vx(i, 0);
      slack.set_vy(i, 0);
    }
  }
}

// Its own solid members, and each set of ropes and springs that is on nothing else. One with a loose end
// trails behind, unless it was chosen.
std::vector<bool> moved_whole(const Rig& rig, const Cargo& cargo) {
  std::vector<bool> moved(rig.pieces.size());
  for (const int piece : cargo.members(rig)) moved[piece] = true;
  Groups sets(rig.pieces.size());
  for (const Link& link : rig.links) {
    if (rig.flexible(link.a.piece) != nullptr && rig.flexible(link.b.piece) != nullptr)
      sets.join(link.a.piece, link.b.piece);
  }
  struct Ties {
    bool chosen = false;
    bool to_cargo = false;
    bool to_others = false;
    bool loose = false;
  };
  std::vector<Ties> ties(rig.pieces.size());
  const auto note = [&](int piece, int holder) {
    if (rig.flexible(piece) == nullptr || rig.flexible(holder) != nullptr) return;
    (moved[holder] ? ties[sets.of(piece)].to_cargo : ties[sets.of(piece)].to_others) = true;
  };
  std::set<const Port*> tied;
  for (const Link& link : rig.links) {
    note(link.a.piece, link.b.piece);
    note(link.b.piece, link.a.piece);
    tied.insert({link.a.port, link.b.port});
  }
  for (int piece = 0; piece < rig.size(); ++piece) {
    if (rig.flexible(piece) == nullptr) continue;
    ties[sets.of(piece)].chosen |= moved[piece];
    for (const Port& port : rig.pieces[piece]->ports) ties[sets.of(piece)].loose |= !tied.contains(&port);
    if (rig.cord(piece) == nullptr) continue;
    for (const Node& node : rig.cord(piece)->route().nodes) {
      if (node.wheel != nullptr) note(piece, node.wheel->piece());
    }
  }
  for (int piece = 0; piece < rig.size(); ++piece) {
    const Ties& its = ties[sets.of(piece)];
    if (rig.flexible(piece) != nullptr)
      moved[piece] = !its.to_others && (its.chosen || (its.to_cargo && !its.loose));
  }
  return moved;
}

// A piece that only a slide holds is carried along that, and takes it with it only sideways or past its end.
void leave_slide_behind(const Rig& rig, int piece, Vec by, proto::Snapshot& snapshot) {
  Groups hooked(rig.pieces.size());
  for (const Link& link : rig.links) {
    if (link.kind == Link::Kind::hook || link.kind == Link::Kind::shaft)
      hooked.join(link.a.piece, link.b.piece);
  }
  const auto runs = [&](int other) { return hooked.of(other) == hooked.of(piece); };
  const Port* slide = nullptr;
  Vec run;
  for (const Link& link : rig.links) {
    const auto [guide, runner] =
        link.a.kind() == Port::Kind::slide ? std::pair(link.a, link.b) : std::pair(link.b, link.a);
    if (link.kind != Link::Kind::slide || !runs(runner.piece)) continue;
    if (std::exchange(slide, guide.port) != nullptr) return;
    const Vec from = rig.position_of(runner);
    run = slide->nearest(from + by) - slide->nearest(from);
  }
  Pieces behind = rig.assembly(piece);
  if (std::ranges::any_of(behind, [&](int other) { return runs(other) && rig.mounted(other); })) return;
  std::erase_if(behind, runs);
  displace(rig, behind, {-run}, snapshot);
}

}  // namespace

Pieces Cargo::members(const Rig& rig) const {
  std::vector<bool> taken(rig.pieces.size());
  for (const Pieces* list : {&chosen, &riders}) {
    for (const int piece : *list) taken[rig.assembly_of(piece)] = true;
  }
  Pieces all;
  for (int piece = 0; piece < rig.size(); ++piece) {
    if (taken[rig.assembly_of(piece)]) all.push_back(piece);
  }
  return all;
}

void displace(const Rig& rig, const Pieces& pieces, const Displacement& move, proto::Snapshot& snapshot) {
  for (const int piece : pieces) {
    proto::PieceState& state = *snapshot.mutable_pieces(piece);
    if (state.has_rope()) displace_cord(move, *state.mutable_rope());
    for (proto::BodyState& body : *state.mutable_bodies()) displace_place(move, body);
    if (move.turn == 0) continue;

    Equipment& equipment = *rig.pieces[piece];
    for (int i = 0; i < state.bodies_size(); ++i) {
      proto::BodyState& body = *state.mutable_bodies(i);
      if (has_direction(equipment, equipment.bodies[i])) body.set_angle(body.angle() + move.turn);
      const Vec velocity = turned({body.vx(), body.vy()}, heading(move.turn));
      body.set_vx(velocity.x);
      body.set_vy(velocity.y);
    }
    proto::Piece& authored = *snapshot.mutable_scene()->mutable_equipment(piece);
    if (authored.has_velocity())
      *authored.mutable_velocity() = to_proto(turned(to_vec(authored.velocity()), heading(move.turn)));
  }
}

void displace(Rig& rig, const Pieces& pieces, const Displacement& move) {
  for (const int piece : pieces) {
    for (Body& body : rig.pieces[piece]->bodies) {
      body.place(move.of(body.position()));
      if (has_direction(*rig.pieces[piece], body)) body.angle.position += move.turn;
    }
  }
}

bool are_free(const Rig& rig, const Pieces& pieces) {
  return std::ranges::none_of(pieces, [&](int piece) {
    return rig.mounted(piece) || rig.pieces[piece]->teeth.straight() ||
           (rig.pieces[piece]->teeth.count > 0 && is_meshed(rig, piece));
  });
}

proto::Snapshot carry(const Rig& rig, const Cargo& cargo, const Displacement& move) {
  proto::Snapshot snapshot = capture(rig);
  const std::vector<bool> moved = moved_whole(rig, cargo);
  for (int piece = 0; piece < rig.size(); ++piece) {
    if (moved[piece]) displace(rig, {piece}, move, snapshot);
  }

  std::set<int> settled;  // Assemblies whose slide goes along, or has been left.
  for (const int piece : cargo.chosen) {
    if (rig.mounted(piece)) settled.insert(rig.assembly_of(piece));
  }
  for (const int piece : cargo.chosen) {
    if (move.turn == 0 && settled.insert(rig.assembly_of(piece)).second)
      leave_slide_behind(rig, piece, move.by, snapshot);
  }

  for (int i = static_cast<int>(rig.links.size()); i-- > 0;) {
    const Link& link = rig.links[i];
    if (link.kind != Link::Kind::mesh || moved[link.a.piece] == moved[link.b.piece]) continue;
    const Toothed was = rig.toothed(moved[link.a.piece] ? link.a.piece : link.b.piece);
    if (move.of(was.at) != was.at || (was.teeth.straight() && move.turn != 0))
      snapshot.mutable_scene()->mutable_connections()->DeleteSubrange(i, 1);
  }
  return snapshot;
}

proto::Snapshot carry_end(const Rig& rig, int piece, std::size_t end, Vec by) {
  proto::Snapshot snapshot = capture(rig);
  proto::PieceState& state = *snapshot.mutable_pieces(piece);
  const Cord* cord = rig.cord(piece);
  if (cord == nullptr) {
    displace_place({by}, *state.mutable_bodies(static_cast<int>(rig.flexible(piece)->end_body(end))));
    return snapshot;
  }
  Route route = cord->state().route;
  const std::size_t index = end == 0 ? 0 : route.nodes.size() - 1;
  route.walk(index, route.nodes[index].centre + by);
  // The rope is paid out at the carried end, and laid afresh.
  route.survey();
  const double added = -(end == 0 ? route.sections().front() : route.sections().back()).slack();
  if (added > 0) route.length += added;
  for (Node& node : route.nodes) node.along += end == 0 ? std::max(added, 0.0) : 0;
  route.survey();
  write_state({route, {}}, rig.scene, *state.mutable_rope());
  return snapshot;
}

}  // namespace ropelab::engine
