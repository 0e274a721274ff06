#include "world/latch.hpp"

#include "base/refusal.hpp"
#include "world/capture.hpp"
#include "world/changes.hpp"

namespace ropelab::engine {
namespace {

using Kind = Port::Kind;

constexpr double latch_reach = 0.035;
constexpr double hook_reach = 0.06;  // A little more, so that a latch that was shown can be made.
constexpr double deepest_in_table = 0.004;
constexpr int steps_to_close = 16;
constexpr double joined_gap = 1e-4;

double pitch_of(PortOf port) { return port.port->point.body->angle.reach; }

bool on_edge(PortOf port) { return port.kind() == Kind::teeth || port.kind() == Kind::rim; }

// How far a's piece must move for the two to fit.
Vec gap(const Rig& rig, PortOf a, PortOf b) {
  const Vec between = rig.position_of(b) - rig.position_of(a);
  double apart = a.kind() == Kind::teeth && b.kind() == Kind::teeth ? pitch_of(a) + pitch_of(b) : 0;
  for (const PortOf port : {a, b}) apart += port.kind() == Kind::rim ? rig.wheel_of(port.piece)->radius : 0;
  return between - apart * unit(between);
}

template <class Test>
bool any_link(const Rig& rig, PortOf port, Test test) {
  return std::ranges::any_of(rig.links, [&](const Link& link) {
    return (link.a == port && test(link, link.b)) || (link.b == port && test(link, link.a));
  });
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
  if (either(is(Kind::teeth))) return carried && both(is(Kind::teeth));
  if (either(is(Kind::rim))) return a.kind() == Kind::end && is_rope(a);
  if (either(is(Kind::shaft))) {
    return carried && both(is(Kind::shaft)) && both([&](PortOf port) { return rig.mounted(port.piece); });
  }
  if (either(is(Kind::end)))
    return !either([&](PortOf port) { return port.kind() == Kind::end && connected(rig, port); });
  if (both([&](PortOf port) { return rig.mounted(port.piece); })) return false;
  // An axle on a strap's hook would put one wheel half over the other.
  const auto is_axle = [](PortOf port) { return port.port->name == "axle"; };
  if (both([&](PortOf port) { return rig.wheel_of(port.piece) != nullptr; }) && is_axle(a) != is_axle(b))
    return false;
  const auto stacks = [&](PortOf port) { return rig.pieces[port.piece]->stacks; };
  return !either([](PortOf port) { return port.port->name == "centre"; }) && !both(stacks);
}

// Turns a's wheel, by less than a tooth, until its teeth fall into b's gaps.
void interlock(const Rig& rig, PortOf a, PortOf b, Vec between, proto::Snapshot& snapshot) {
  const auto teeth = [&](PortOf port) { return rig.pieces[port.piece]->teeth.count; };
  const auto phase = [&](PortOf port, Vec towards) {
    return (angle_of(towards) - port.port->point.body->angle.position) * teeth(port) / full_turn;
  };
  const double error = std::remainder(phase(a, between) + phase(b, -between) - 0.5, 1.0);
  proto::BodyState& wheel = *snapshot.mutable_pieces(a.piece)->mutable_bodies(0);
  wheel.set_angle(wheel.angle() + error * full_turn / teeth(a));
}

bool meshes(const Rig& rig, int piece) {
  return std::ranges::any_of(rig.links, [&](const Link& link) {
    return link.kind == Link::Kind::mesh && (link.a.piece == piece || link.b.piece == piece);
  });
}

// A rope whose ends are on one body has no row, so its stretch is counted too.
double strain_of(const Rig& rig) {
  double strain = rig.mechanics.strain();
  for (const Rope* rope : rig.ropes) strain = std::max(strain, rope->stretch());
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

bool connected(const Rig& rig, PortOf port) {
  return any_link(rig, port, [](const Link&, PortOf) { return true; });
}

std::optional<proto::Latch> find_latch(const Rig& rig, const std::vector<PortOf>& ports, bool carried,
                                       Phrase* why_not) {
  std::optional<proto::Latch> nearest;
  double least = HUGE_VAL;
  for (const PortOf own : ports) {
    const double own_x = rig.position_of(own).x;
    for (int piece = 0; piece < rig.size(); ++piece) {
      if (rig.assembled(own.piece, piece)) continue;
      for (const Port& port : rig.pieces[piece]->ports) {
        const PortOf other{piece, &port};
        if (!on_edge(own) && !on_edge(other) && std::abs(rig.position_of(other).x - own_x) >= latch_reach)
          continue;
        const Vec move = gap(rig, own, other);
        const double reach = port.kind == Kind::rim ? latch_reach / 3 : latch_reach;
        if (norm(move) >= reach || !offered(rig, own, other, carried) || linked(rig, own, other)) continue;
        proto::Latch latch;
        latch.mutable_connection()->set_a(rig.name_of(own));
        latch.mutable_connection()->set_b(rig.name_of(other));
        const Vec at = rig.position_of(own) + move;
        *latch.mutable_at() =
            to_proto(port.kind == Kind::teeth ? at + pitch_of(own) * unit(rig.position_of(other) - at) : at);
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
        const double rank = norm(move) + (latch.refusal().empty() ? 0 : latch_reach);
        if (rank >= least) continue;
        least = rank;
        nearest = std::move(latch);
        if (why_not != nullptr) *why_not = std::move(obstacle);
      }
    }
  }
  return nearest;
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

Hooking hook(const Rig& rig, const proto::Connection& connection) {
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
  const auto is_meshed = [&](PortOf port) {
    return any_member(port, [&](int piece) { return meshes(rig, piece); });
  };
  if ((is_mounted(a) && !is_mounted(b)) || (is_meshed(a) && !is_meshed(b) && link.kind != Link::Kind::mesh))
    std::swap(a, b);
  const bool stays =
      rig.assembled(a.piece, b.piece) || is_meshed(a) || (link.kind == Link::Kind::hook && is_mounted(a));
  if (stays) refuse_beyond(0.9 * furthest_hook);  // The gap stays too, and must fit in a scene.
  const Vec move = stays ? Vec{} : gap(rig, a, b);
  shift(rig.assembly(a.piece), move, hooking.snapshot);
  hooking.moved_a_mount = !stays && is_mounted(a);
  if (link.kind == Link::Kind::mesh && !meshes(rig, a.piece)) {
    interlock(rig, a, b, rig.position_of(b) - rig.position_of(a) - move, hooking.snapshot);
  }
  return hooking;
}

}  // namespace ropelab::engine
