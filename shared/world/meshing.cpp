#include "world/meshing.hpp"

namespace ropelab::engine {
namespace {

constexpr double furthest_fit = 0.035;
constexpr double against_modules = 4;  // Between pitch lines. The tips of the teeth meet at 2.
constexpr double furthest_into_gap = 0.06;

Toothed toothed_in(const Rig& rig, int piece, const proto::Snapshot& snapshot) {
  const proto::BodyState& body = snapshot.pieces(piece).bodies(0);
  return {rig.pieces[piece]->teeth, {body.x(), body.y()}, body.angle()};
}

void nudge_against(const Rig& rig, int piece, int driver, double share, proto::Snapshot& snapshot) {
  const Nudge nudge = nudge_to_mesh(toothed_in(rig, piece, snapshot), toothed_in(rig, driver, snapshot));
  proto::BodyState& wheel = *snapshot.mutable_pieces(piece)->mutable_bodies(0);
  wheel.set_angle(wheel.angle() + share * nudge.turn);
  displace(rig, rig.assembly(piece), {share * nudge.shift}, snapshot);
}

// Each piece of its train, with the one that leads to it.
std::vector<std::pair<int, int>> train_from(const Rig& rig, int first, int driver) {
  std::vector<std::pair<int, int>> train{{first, driver}};
  std::set<int> reached{first};
  for (std::size_t i = 0; i < train.size(); ++i) {
    for (const int next : meshed_with(rig, train[i].first)) {
      if (reached.insert(next).second) train.emplace_back(next, int{train[i].first});
    }
  }
  return train;
}

// A rod on its rim would not follow a nudge.
bool drives_a_crank(const Rig& rig, int piece) {
  const auto is_crank = [&](PortOf port) {
    return port.piece == piece && (port.kind() == Port::Kind::rim || port.port->point.local != Vec{});
  };
  return std::ranges::any_of(rig.links, [&](const Link& link) {
    return link.kind == Link::Kind::hook && (is_crank(link.a) || is_crank(link.b));
  });
}

}  // namespace

Pieces meshed_with(const Rig& rig, int piece) {
  Pieces partners;
  for (const Link& link : rig.links) {
    if (link.kind == Link::Kind::mesh && (link.a.piece == piece || link.b.piece == piece))
      partners.push_back(link.a.piece + link.b.piece - piece);
  }
  return partners;
}

bool is_meshed(const Rig& rig, int piece) { return !meshed_with(rig, piece).empty(); }

bool suit_each_other(const Rig& rig, int a, int b) {
  const Teeth& one = rig.pieces[a]->teeth;
  const Teeth& other = rig.pieces[b]->teeth;
  return a != b && one.count > 0 && other.count > 0 && can_mesh(one, other) &&
         std::abs(one.module - other.module) <= 1e-9;
}

bool pitch_lines_touch(const Toothed& a, const Toothed& b) {
  return shorter_than(gap_to_mesh(a, b), std::min(a.teeth.module, furthest_fit));
}

// Each round goes the mean of the ways to them all, which ends at the least squares.
std::optional<Vec> way_among(const Rig& rig, int piece, const Pieces& partners) {
  constexpr int most_rounds = 5000;
  Toothed own = rig.toothed(piece);
  for (int round = 0; round < most_rounds; ++round) {
    Vec sum;
    for (const int partner : partners) sum += gap_to_mesh(own, rig.toothed(partner));
    own.at += sum / static_cast<double>(partners.size());
    if (shorter_than(sum, 1e-14)) break;
  }
  const auto fits = [&](int partner) { return pitch_lines_touch(own, rig.toothed(partner)); };
  return std::ranges::all_of(partners, fits) ? std::optional(own.at - rig.toothed(piece).at) : std::nullopt;
}

Vec way_into_gap(const Rig& rig, int piece, int partner) {
  const Toothed dropped = rig.toothed(piece);
  Vec way = gap_to_mesh(dropped, rig.toothed(partner));
  const Toothed snapped{dropped.teeth, dropped.at + way, dropped.angle};
  std::multimap<double, int> against;
  for (int other = 0; other < rig.size(); ++other) {
    if (other == partner || rig.assembled(piece, other) || !suit_each_other(rig, piece, other)) continue;
    const double apart = std::min(norm(gap_to_mesh(dropped, rig.toothed(other))),
                                  norm(gap_to_mesh(snapped, rig.toothed(other))));
    if (apart < std::min(against_modules * dropped.teeth.module, furthest_fit)) against.emplace(apart, other);
  }
  Pieces partners{partner};
  for (const auto& [apart, other] : against) {
    partners.push_back(other);
    const std::optional<Vec> among = way_among(rig, piece, partners);
    if (among && shorter_than(*among, std::max(furthest_into_gap, dropped.teeth.pitch_radius()))) {
      way = *among;
    } else {
      partners.pop_back();
    }
  }
  return way;
}

void interlock(const Rig& rig, int a, int b, proto::Snapshot& snapshot) {
  if (is_meshed(rig, a)) std::swap(a, b);
  const std::vector<std::pair<int, int>> train = train_from(rig, a, b);
  if (std::ranges::count(train, b, &std::pair<int, int>::first) > 0) {
    if (meshed_with(rig, b).size() == 1 && !drives_a_crank(rig, b)) nudge_against(rig, b, a, 0.5, snapshot);
    return;
  }
  const auto is_bound = [&](const auto& each) { return drives_a_crank(rig, each.first); };
  if (train.size() > 1 && std::ranges::any_of(train, is_bound)) return;
  for (const auto& [piece, driver] : train) nudge_against(rig, piece, driver, 1, snapshot);
}

}  // namespace ropelab::engine
