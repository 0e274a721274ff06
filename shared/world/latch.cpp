#include "world/latch.hpp"

#include "base/refusal.hpp"
#include "world/capture.hpp"
#include "world/meshing.hpp"
#include "world/resting.hpp"

namespace ropelab::engine {
namespace {

using Kind = Port::Kind;

constexpr double latch_reach = 0.035;
constexpr double hook_reach = 0.06;  // A little more, so that a latch that was shown can be made.
constexpr double deepest_in_table = 0.004;
constexpr int steps_to_close = 16;
constexpr double joined_gap = 1e-4;
constexpr double fitting_gap = 0.002;

bool on_edge(PortOf port) {
  return port.kind() == Kind::teeth || port.kind() == Kind::rim || port.kind() == Kind::slide;
}

bool is_toothed_axle(const Rig& rig, PortOf port) {
  return port.port->name == "axle" && rig.pieces[port.piece]->teeth.count > 0;
}

template <class Test>
bool any_link(const Rig& rig, PortOf port, Test test) {
  return std::ranges::any_of(rig.links, [&](const Link& link) {
    return (link.a == port && test(link, link.b)) || (link.b == port && test(link, link.a));
  });
}

proto::Connection connection_of(const Rig& rig, PortOf a, PortOf b) {
  proto::Connection connection;
  connection.set_a(rig.name_of(a));
  connection.set_b(rig.name_of(b));
  return connection;
}

bool linked(const Rig& rig, PortOf a, PortOf b) {
  return any_link(rig, a, [&](const Link&, PortOf other) { return other == b; });
}

// An end takes one tie and a hook takes one piece, but any number of ropes can be tied beside them.
void check_free(const Rig& rig, const Link& link, const Check& check) {
  if (linked(rig, link.a, link.b))
    check.refuse(say::already_connected(rig.name_of(link.a), rig.name_of(link.b)));
  for (const PortOf port : {link.a, link.b}) {
    const bool taken = any_link(rig, port, [&](const Link& other, PortOf) {
      return port.kind() == Kind::end ||
             (link.kind == Link::Kind::hook && other.kind == link.kind && !port.port->takes_many);
    });
    if (taken) check.refuse(say::port_in_use(rig.name_of(port)));
  }
}

// A strap or a hook can hang in front of a wheel or a table, where no rope gets without going through that.
void check_clear(const Rig& rig, PortOf end, PortOf port) {
  const Cord* cord = rig.cord(end.piece);
  if (cord == nullptr || port.kind() != Kind::point) return;
  const Node tie = Node::point(rig.position_of(port));
  const auto refuse_if = [&](bool inside, int piece) {
    if (!inside || piece == port.piece || cord->route().ignores(piece)) return;
    Check().refuse(say::piece_in_the_way(rig.id(piece), rig.name_of(port)));
  };
  for (const Wheel& wheel : rig.scenery.wheels) {
    const bool on_axle = distance(wheel.now, tie.centre) < joined_gap;
    refuse_if(wheel.kind != Wheel::Kind::corner && !on_axle && overlaps(tie, wheel), wheel.piece());
  }
  for (const Body* table : rig.scenery.tables) {
    const Vec out = table->beyond_box(tie.centre);
    refuse_if(std::max(out.x, out.y) < -deepest_in_table, table->piece);
  }
}

// Files may connect more than a hand is offered: things that merely rest on each other should not latch.
bool offered(const Rig& rig, PortOf a, PortOf b, bool carried) {
  const auto either = [&](auto test) { return test(a) || test(b); };
  const auto both = [&](auto test) { return test(a) && test(b); };
  const auto is = [](Kind kind) { return [kind](PortOf port) { return port.kind() == kind; }; };
  const auto is_rope = [&](PortOf port) { return rig.cord(port.piece) != nullptr; };
  const auto is_mounted = [&](PortOf port) { return rig.mounted(port.piece); };
  const auto is_ring = [&](PortOf port) { return rig.pieces[port.piece]->teeth.form == Teeth::Form::inner; };
  const auto is_gear_axle = [&](PortOf port) { return is_toothed_axle(rig, port); };
  if (either(is(Kind::teeth)))
    return carried && both(is(Kind::teeth)) &&
           can_mesh(rig.pieces[a.piece]->teeth, rig.pieces[b.piece]->teeth);
  if (either(is(Kind::rim))) return a.kind() == Kind::end && is_rope(a);
  if (either(is(Kind::shaft))) {
    return carried && both(is(Kind::shaft)) && both(is_mounted) && !either(is_ring);
  }
  // A ring round a wheel turns by itself.
  if (both(is_gear_axle) && either(is_ring)) return carried;
  // A mounted wheel's axle takes an arm, and not each rope or load that passes its hub.
  if (either([&](PortOf port) { return is_gear_axle(port) && is_mounted(port); }) &&
      !both([](PortOf port) { return port.port->takes_many; }))
    return false;
  // A muzzle takes a shot by its middle, and nothing else.
  if (either([](PortOf port) { return port.port->charge.has_value(); }))
    return either([&](PortOf port) { return port.port->name == "centre" && !is_mounted(port); });
  if (either(is(Kind::end)))
    return !either([&](PortOf port) { return port.kind() == Kind::end && connected(rig, port); });
  if (both(is_mounted)) return false;
  if (either(is(Kind::slide))) return carried;
  // An axle on a strap's hook would put one wheel half over the other.
  const auto is_axle = [](PortOf port) { return port.port->name == "axle"; };
  if (both([&](PortOf port) { return rig.wheel_of(port.piece) != nullptr; }) && is_axle(a) != is_axle(b))
    return false;
  const auto stacks = [&](PortOf port) { return rig.pieces[port.piece]->stacks; };
  if (either(is_gear_axle)) return true;
  return !either([](PortOf port) { return port.port->name == "centre"; }) && !both(stacks);
}

// A body runs best on its centre, and a ring must share its sun's axle before it meets the planets.
bool is_preferred(const Rig& rig, PortOf a, PortOf b) {
  if (a.kind() == Kind::slide || b.kind() == Kind::slide)
    return a.port->name == "centre" || b.port->name == "centre";
  return is_toothed_axle(rig, a) && is_toothed_axle(rig, b);
}

// Once a's piece has made that move.
Vec meeting_place(const Rig& rig, PortOf a, PortOf b, Vec move) {
  if (a.kind() == Kind::slide) return rig.position_of(b);
  if (a.kind() != Kind::teeth) return rig.position_of(a) + move;
  Toothed moved = rig.toothed(a.piece);
  moved.at += move;
  return pitch_point(moved, rig.toothed(b.piece));
}

// A rope whose ends are on one body has no row, so its stretch is counted too, unless it is elastic.
double strain_of(const Rig& rig) {
  double strain = rig.mechanics.strain();
  for (const Rope* rope : rig.ropes) {
    if (rope->stored_energy() == 0) strain = std::max(strain, rope->stretch());
  }
  return strain;
}

// Tied ends that have been forced into the wheel that their rope wraps next.
int buried_ends(const Rig& rig) {
  const auto buried = [](const Node& end, const Node& next) {
    return next.wheel != nullptr && overlaps(end, *next.wheel);
  };
  int count = 0;
  for (const Rope* rope : rig.ropes) {
    const std::vector<Node>& nodes = rope->route().nodes;
    count += int{buried(nodes.front(), nodes[1])} + int{buried(nodes.back(), nodes[nodes.size() - 2])};
  }
  return count;
}

}  // namespace

Vec gap(const Rig& rig, PortOf a, PortOf b) {
  if (a.kind() == Kind::teeth && b.kind() == Kind::teeth)
    return gap_to_mesh(rig.toothed(a.piece), rig.toothed(b.piece));
  const Vec from = a.kind() == Kind::slide ? a.port->nearest(rig.position_of(b)) : rig.position_of(a);
  const Vec between = (b.kind() == Kind::slide ? b.port->nearest(from) : rig.position_of(b)) - from;
  double apart = 0;
  for (const PortOf port : {a, b}) apart += port.kind() == Kind::rim ? rig.wheel_of(port.piece)->radius : 0;
  return between - apart * unit(between);
}

bool connected(const Rig& rig, PortOf port) {
  return any_link(rig, port, [](const Link&, PortOf) { return true; });
}

std::optional<proto::Latch> find_latch(const Rig& rig, const std::vector<PortOf>& ports, bool carried,
                                       Phrase* why_not, const Pieces& left_out) {
  std::optional<proto::Latch> nearest;
  double least = HUGE_VAL;
  for (const PortOf own : ports) {
    const double own_x = rig.position_of(own).x;
    for (int piece = 0; piece < rig.size(); ++piece) {
      if (std::ranges::binary_search(left_out, piece)) continue;
      // A wheel meshes with the one that its own arm turns round.
      if (own.kind() == Kind::teeth ? piece == own.piece : rig.assembled(own.piece, piece)) continue;
      for (const Port& port : rig.pieces[piece]->ports) {
        const PortOf other{piece, &port};
        if (!on_edge(own) && !on_edge(other) && std::abs(rig.position_of(other).x - own_x) >= latch_reach)
          continue;
        const Vec move = gap(rig, own, other);
        const double reach = port.kind == Kind::rim ? latch_reach / 3 : latch_reach;
        if (norm(move) >= reach || !offered(rig, own, other, carried) || linked(rig, own, other)) continue;
        proto::Latch latch;
        *latch.mutable_connection() = connection_of(rig, own, other);
        *latch.mutable_at() = to_proto(meeting_place(rig, own, other, move));
        Phrase obstacle;
        try {
          check_free(rig, rig.link_between(own, other, Check()), Check());
          check_clear(rig, own, other);
          check_clear(rig, other, own);
        } catch (const Refusal& refusal) {
          obstacle = refusal.phrase();
          latch.set_refusal(obstacle.sentence);
        }
        // One that can be made comes before one that cannot.
        double rank = norm(move) + (latch.refusal().empty() ? 0 : latch_reach);
        if (is_preferred(rig, own, other)) rank -= latch_reach / 2;
        if (rank >= least) continue;
        least = rank;
        nearest = std::move(latch);
        if (why_not != nullptr) *why_not = std::move(obstacle);
      }
    }
  }
  return nearest;
}

std::optional<proto::Connection> find_fit(const Rig& rig, int piece) {
  for (const Port& port : rig.pieces[piece]->ports) {
    const PortOf own{piece, &port};
    for (int other = 0; port.kind == Kind::teeth && other < rig.size(); ++other) {
      if (!suit_each_other(rig, piece, other)) continue;
      const PortOf teeth{other, rig.pieces[other]->find_port(port.name)};
      if (!linked(rig, own, teeth) && pitch_lines_touch(rig.toothed(piece), rig.toothed(other)))
        return connection_of(rig, own, teeth);
    }
    const std::optional<proto::Latch> latch =
        port.kind != Kind::teeth ? find_latch(rig, {own}, true) : std::nullopt;
    if (!latch || !latch->refusal().empty()) continue;
    const PortOf other = rig.port_named(latch->connection().b(), Check());
    if (norm(gap(rig, own, other)) < fitting_gap &&
        (is_toothed_axle(rig, own) || is_toothed_axle(rig, other)))
      return latch->connection();
  }
  return std::nullopt;
}

proto::Snapshot draw_together(const Rig& rig, const proto::Connection& connection) {
  proto::Snapshot snapshot = capture_in_motion(rig);
  *snapshot.mutable_scene()->add_connections() = connection;
  Rig trial(snapshot);
  for (int step = 0; step < steps_to_close; ++step) trial.mechanics.step();
  if (!(strain_of(trial) < strain_of(rig) + joined_gap) || buried_ends(trial) > buried_ends(rig))
    Check().refuse(say::port_out_of_reach(connection.a(), connection.b()));
  return snapshot;
}

Hooking hook(const Rig& rig, const proto::Connection& connection, bool into_gap) {
  const Check check;
  PortOf a = rig.port_named(connection.a(), check);
  PortOf b = rig.port_named(connection.b(), check);
  const Link link = rig.link_between(a, b, check);
  check_free(rig, link, check);
  const double apart = norm(gap(rig, a, b));
  const auto refuse_beyond = [&](double reach) {
    if (apart <= reach) return;
    check.refuse(say::ports_too_far_to_hook(connection.a(), connection.b(), apart, reach));
  };
  refuse_beyond(hook_reach);

  Hooking hooking{capture_in_motion(rig)};
  *hooking.snapshot.mutable_scene()->add_connections() = connection;
  if (link.kind == Link::Kind::tie) return hooking;  // An end finds its own way.

  const auto any_member = [&](PortOf port, auto test) {
    return std::ranges::any_of(rig.assembly(port.piece), test);
  };
  const auto is_mounted = [&](PortOf port) {
    return any_member(port, [&](int piece) { return rig.mounted(piece); });
  };
  const auto is_in_mesh = [&](PortOf port) {
    return any_member(port, [&](int piece) { return is_meshed(rig, piece); });
  };
  // Teeth, and axles that share a place, bring the first piece to the second.
  const bool is_mesh = link.kind == Link::Kind::mesh;
  const bool coaxial = link.kind == Link::Kind::shaft || (is_toothed_axle(rig, a) && is_toothed_axle(rig, b));
  if (!is_mesh && ((is_mounted(a) && !is_mounted(b)) || (is_in_mesh(a) && !is_in_mesh(b)))) std::swap(a, b);
  const bool moves_mounts = is_mesh || coaxial || link.kind == Link::Kind::slide;
  const bool stays = rig.assembled(a.piece, b.piece) || is_in_mesh(a) || (!moves_mounts && is_mounted(a));
  if (stays) refuse_beyond(0.9 * furthest_hook);  // The gap stays too, and must fit in a scene.
  if (stays && is_mesh) refuse_beyond(furthest_mesh * rig.pieces[a.piece]->teeth.module);
  if (!stays) {
    const Vec move = is_mesh && into_gap ? way_into_gap(rig, a.piece, b.piece) : gap(rig, a, b);
    displace(rig, cargo_towards(rig, a.piece, b.piece).members(rig), {move}, hooking.snapshot);
  }
  hooking.moved_a_mount = !stays && is_mounted(a);
  if (is_mesh) interlock(rig, a.piece, b.piece, hooking.snapshot);
  return hooking;
}

}  // namespace ropelab::engine
