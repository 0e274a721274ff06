// The solver stops a jammed train by itself. This only finds the parts to blame.
#include "world/capture.hpp"

namespace ropelab::engine {
namespace {

// A wheel turns `ratio` times as fast as the one that this leads from.
struct Coupling {
  int to = 0;
  double ratio = 1;
  int rope = -1;
};

using Couplings = std::vector<std::vector<Coupling>>;

Couplings find_couplings(const Rig& rig) {
  Couplings couplings(rig.pieces.size());
  const auto couple = [&](int a, int b, double ratio, int rope) {
    couplings[a].push_back({b, ratio, rope});
    couplings[b].push_back({a, 1 / ratio, rope});
  };
  // An axle that moves frees its meshes from any one ratio. Straight teeth count in metres.
  const auto straight = [&](int piece) { return rig.pieces[piece]->teeth.straight(); };
  const auto orbits = [&](int piece) { return !rig.mounted(piece) && !straight(piece); };
  const auto radius = [&](int piece) {
    return straight(piece) ? -1 : rig.pieces[piece]->teeth.signed_radius();
  };
  for (const Link& link : rig.links) {
    const int a = link.a.piece;
    const int b = link.b.piece;
    const bool both_turn =
        link.kind != Link::Kind::tie && link.a.port->point.body->turns() && link.b.port->point.body->turns();
    if (link.kind == Link::Kind::shaft || (link.clamps() && both_turn)) couple(a, b, 1, -1);
    if (link.kind == Link::Kind::mesh && !orbits(a) && !orbits(b)) couple(a, b, -radius(a) / radius(b), -1);
  }
  for (int rope = 0; rope < rig.size(); ++rope) {
    if (rig.cord(rope) == nullptr || rig.cord(rope)->route().loop) continue;
    const Route& route = rig.cord(rope)->route();
    for (const Section& section : route.sections()) {
      const auto nodes = std::span(route.nodes).subspan(section.first, section.last - section.first + 1);
      if (!section.taut() || !nodes.front().knot || !nodes.back().knot) continue;
      if (std::ranges::any_of(nodes, [&](const Node& node) { return !rig.mounted(node.wheel->piece()); }))
        continue;
      couple(nodes.front().wheel->piece(), nodes.back().wheel->piece(),
             nodes.front().radius() / nodes.back().radius(), rope);
    }
  }
  return couplings;
}

struct Visit {
  double speed = 0;  // Relative to the first wheel of its train; 0 until it is reached.
  int depth = 0;
  int from = -1;
  int rope = -1;
};

// The ring that a coupling closes: both its wheels' ways back, as far as where they meet.
std::set<int> ring(const std::vector<Visit>& visits, int a, const Coupling& closing) {
  int b = closing.to;
  std::set<int> parts{a, b, closing.rope};
  while (a != b) {
    int& deeper = visits[a].depth > visits[b].depth ? a : b;
    parts.insert({visits[deeper].rope, visits[deeper].from});
    deeper = visits[deeper].from;
  }
  parts.erase(-1);
  return parts;
}

}  // namespace

std::vector<proto::Jam> find_jams(const Rig& rig) {
  const Couplings couplings = find_couplings(rig);
  std::vector<Visit> visits(couplings.size());
  std::vector<proto::Jam> jams;
  for (int first = 0; first < rig.size(); ++first) {
    if (visits[first].speed != 0 || couplings[first].empty()) continue;
    visits[first].speed = 1;
    std::vector<int> train{first};
    std::set<int> conflict;
    for (std::size_t next = 0; next < train.size(); ++next) {
      const int wheel = train[next];
      for (const Coupling& coupling : couplings[wheel]) {
        const double speed = visits[wheel].speed * coupling.ratio;
        if (visits[coupling.to].speed == 0 && speed != 0) {
          visits[coupling.to] = {speed, visits[wheel].depth + 1, wheel, coupling.rope};
          train.push_back(coupling.to);
        } else if (std::abs(speed / visits[coupling.to].speed - 1) > 1e-6) {
          conflict.merge(ring(visits, wheel, coupling));
        }
      }
    }
    if (conflict.empty()) continue;
    std::ranges::sort(train);
    proto::Jam& jam = jams.emplace_back();
    for (const int part : conflict) jam.add_conflict(rig.id(part));
    for (const int wheel : train) jam.add_stopped(rig.id(wheel));
  }
  return jams;
}

}  // namespace ropelab::engine
