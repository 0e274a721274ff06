// A rope or a belt: massless for loads, and inextensible unless it has a stiffness. The model is in
// shared/rope.
#include "rope/rope.hpp"

#include "base/limits.hpp"
#include "equipment/catalogue.hpp"
#include "equipment/rope_state.hpp"
#include "rope/belt.hpp"
#include "rope/knots.hpp"
#include "rope/laying.hpp"
#include "say/common.hpp"
#include "schema/kinds.hpp"

namespace ropelab::engine {
namespace {

std::vector<Node> authored_wraps(const proto::Rope& rope, const Surroundings& around, const Check& check) {
  std::vector<Node> wraps;
  for (int i = 0; i < rope.around_size(); ++i) {
    const proto::Around& entry = rope.around(i);
    const Wheel* wheel = find_wheel(around, entry.wheel(), entry.corner());

    if (wheel == nullptr) check.refuse(say::wrap_of_no_wheel(i, entry.wheel()));
    if (rope.loop() && schema::is(around.scene.equipment(wheel->piece()), schema::Trait::LOOSE))
      check.refuse(say::belt_on_movable_wheel(i, entry.wheel()));
    wraps.push_back(Node::wrap(*wheel, entry.way() == proto::CCW ? 1 : -1));
    wraps.back().sweep = full_turn * entry.turns();
  }
  return wraps;
}

// An end that has a place on its rim may have unwound altogether.
Node authored_end(const Fastening& fastening, bool has_place, const Node* next_wrap, const char* name,
                  const Check& check) {
  if (fastening.rim != nullptr && !has_place && (next_wrap == nullptr || next_wrap->wheel != fastening.rim)) {
    check.refuse(say::rim_out_of_order(name));
  }
  Node end = Node::point(fastening.at);
  end.tie = fastening.tie;
  end.rim = fastening.rim;
  end.block = fastening.block;
  return end;
}

// Names the two sides of a span that has no room for a tangent.
std::optional<Phrase> find_overlap(const std::vector<Node>& nodes, bool loop, const proto::Scene& scene) {
  const auto name = [&](const Node& node) {
    return node.wheel != nullptr ? say::quoted(scene.equipment(node.wheel->piece()).id())
                                 : say::rope_end(&node == nodes.data() ? "a" : "b");
  };
  for (std::size_t i = 0; i + (loop ? 0 : 1) < nodes.size(); ++i) {
    const Node& from = nodes[i];
    const Node& to = nodes[(i + 1) % nodes.size()];
    if (wound_together(from, to) || (from.wheel == nullptr && to.wheel == nullptr)) continue;
    if (distance(from.centre, to.centre) < std::max(std::abs(to.radius() - from.radius()) - 1e-4, 1e-6))
      return say::span_overlaps(name(from), name(to));
  }
  return std::nullopt;
}

// For a rope whose length leaves out the part of a turn by which its ends lie further round their rims.
std::vector<Node> with_whole_turns(std::vector<Node> nodes) {
  for (const auto& [end, next] :
       {std::pair(&nodes[0], &nodes[1]), {&nodes.back(), &nodes[nodes.size() - 2]}}) {
    if (end->rim != nullptr && end->rim == next->wheel) end->centre = end->rim->now;
  }
  return nodes;
}

// An elastic rope stretches to its path, but for what knots hold.
double gripped_length(const Route& route) {
  double sum = 0;
  for (std::size_t i = 0; i < route.nodes.size(); ++i)
    sum += could_knot(route.nodes[i]) || route.wound_on(i) ? route.nodes[i].arc() : 0;
  return sum;
}

Route authored_route(const proto::Rope& rope, const std::array<Fastening, 2>& ends,
                     const Surroundings& around, const Check& check) {
  std::vector<Node> nodes = authored_wraps(rope, around, check);
  if (rope.loop()) {
    if (nodes.size() < 2) check.refuse(say::belt_lacks_wheels());
  } else {
    const Node a =
        authored_end(ends[0], rope.has_a_at(), nodes.empty() ? nullptr : &nodes.front(), "a", check);
    const Node b =
        authored_end(ends[1], rope.has_b_at(), nodes.empty() ? nullptr : &nodes.back(), "b", check);
    if (nodes.size() == 1 && a.rim == nodes[0].wheel && b.rim == nodes[0].wheel &&
        !(rope.has_a_at() && rope.has_b_at()))
      check.refuse(say::both_ends_on_one_wheel());
    nodes.insert(nodes.begin(), a);
    nodes.push_back(b);
  }
  // Building can put an end or a wheel inside a wheel. The path then says little about the rope's length.
  const std::optional<Phrase> overlap = find_overlap(nodes, rope.loop(), around.scene);
  if (overlap && !rope.has_length()) check.refuse(*overlap);
  Route route = lay_route(around.scenery, nodes, rope.loop());
  if (rope.loop()) {
    // Wheels that coincide give it no corner to turn, but it still goes round them.
    if (overlap && route.length < limits::least_rope_metres) route.nodes.front().sweep += full_turn;
    route.length = route.path();
  } else if (overlap && !rope.has_stiffness()) {
    route.length = std::max(route.length, rope.length());
  } else if (rope.has_length()) {
    const auto needed = [&] { return rope.has_stiffness() ? gripped_length(route) : route.length; };
    const auto too_short = [&] { return rope.length() < needed() * 0.999 - 0.001; };
    if (too_short()) route = lay_route(around.scenery, with_whole_turns(nodes), false);
    if (too_short()) {
      check.refuse(say::rope_shorter_than_path(rope.length(), needed()));
    }
    route.length = rope.length();
  }
  check.range(say::its_length, route.length, limits::least_rope_metres, limits::rope_metres, "m");
  return route;
}

// On a full bench there is no room for the second part of a broken rope.
Fibre fibre_of(const proto::Rope& rope, double length, const proto::Scene& scene) {
  Fibre fibre;
  if (rope.has_stiffness()) fibre.modulus = rope.stiffness() * length;
  if (rope.has_breaks_at() && scene.equipment_size() < limits::pieces) fibre.strength = rope.breaks_at();
  return fibre;
}

class RopePiece : public Flexible {
 public:
  explicit RopePiece(const Order& order) : pretension_(order.piece.rope().pretension()) {
    const proto::Rope& rope = order.piece.rope();
    const Check& check = order.check;

    if (rope.has_length())
      check.range("rope.length", rope.length(), limits::least_rope_metres, limits::rope_metres, "m");

    if (rope.loop() && rope.has_stiffness()) check.refuse(say::belt_with_stiffness());
    check.range(say::the_number_of_wraps, rope.around_size(), 0, limits::wraps);
    for (int i = 0; i < rope.around_size(); ++i) {
      const proto::Around& entry = rope.around(i);
      if (entry.way() != proto::CW && entry.way() != proto::CCW) check.refuse(say::wrap_without_way(i));
      check.range("rope.around[" + std::to_string(i) + "].turns", entry.turns(), 0, limits::turns);
    }
    if (!rope.loop()) ports = {{"a", Port::Kind::end}, {"b", Port::Kind::end}};
  }

  std::optional<Vec> lies_at(std::size_t end, const proto::Piece& piece,
                             const proto::PieceState* state) const override {
    if (state != nullptr && !state->rope().route().empty()) {
      const proto::Bend& bend = state->rope().route(end == 0 ? 0 : state->rope().route_size() - 1);
      return Vec{bend.x(), bend.y()};
    }
    const proto::Rope& rope = piece.rope();
    if (!(end == 0 ? rope.has_a_at() : rope.has_b_at())) return std::nullopt;
    return to_vec(end == 0 ? rope.a_at() : rope.b_at());
  }

  void fasten(const std::array<Fastening, 2>& ends, const Order& order, const proto::PieceState* state,
              const Surroundings& around) override {
    const proto::Rope& rope = order.piece.rope();
    if (state == nullptr) {
      Route route = authored_route(rope, ends, around, order.check);
      const Fibre fibre = fibre_of(rope, route.length, around.scene);
      if (rope.loop()) {
        cord_ = &add_constraint<Belt>(around.scenery, std::move(route), pretension_, fibre);
      } else {
        cord_ = &add_constraint<Rope>(around.scenery, std::move(route), fibre);
      }
      return;
    }
    const CordState read = read_state(state->rope(), ends, rope.loop(), around, order.check);
    const Fibre fibre = fibre_of(rope, read.route.length, around.scene);
    if (rope.loop()) {
      cord_ = &add_constraint<Belt>(around.scenery, read.route, pretension_, fibre);
    } else {
      cord_ = &add_constraint<Rope>(around.scenery, read, fibre, around.refit);
    }
  }

  Vec end_position(std::size_t end) const override {
    return (end == 0 ? cord_->route().nodes.front() : cord_->route().nodes.back()).centre;
  }

  void describe(const proto::Scene& scene, proto::Piece& piece) const override {
    describe_route(cord_->state().route, scene, *piece.mutable_rope());
  }

  Cord* cord() const override { return cord_; }
  double stored_energy() const override { return cord_->stored_energy(); }

  void read(const std::vector<Load>& /*loads*/, proto::PieceReadings& readings) const override {
    readings.set_tension_a(cord_->tension_a(Part::steady));
    readings.set_tension_b(cord_->tension_b(Part::steady));
    readings.set_stretch(cord_->stretch());
    if (cord_->work() != 0) readings.set_work(cord_->work());
    const Route& route = cord_->route();
    for (std::size_t i = 0; i < route.span_count(); ++i) {
      const Span& span = route.nodes[i].out;
      if (span.tension < 1e-4 || span.length < 1e-3) continue;
      proto::Strand& strand = *readings.add_strands();
      *strand.mutable_from() = to_proto(span.from);
      *strand.mutable_to() = to_proto(span.to);
      strand.set_tension(span.tension);
    }
  }

 private:
  double pretension_;
  Cord* cord_ = nullptr;
};

}  // namespace

std::unique_ptr<Equipment> make_rope(const Order& order) { return std::make_unique<RopePiece>(order); }

void lay_rope_level(proto::Piece& piece) {
  const Vec half{piece.rope().has_length() ? piece.rope().length() / 2 : 0.5, 0};
  schema::set_missing_ends(piece, to_proto(to_vec(piece.at()) - half), to_proto(to_vec(piece.at()) + half));
}

}  // namespace ropelab::engine
