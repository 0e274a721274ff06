#include "world/bringing.hpp"

#include "base/refusal.hpp"
#include "say/edits.hpp"
#include "world/latch.hpp"
#include "world/meshing.hpp"
#include "world/resting.hpp"

namespace ropelab::engine {
namespace {

constexpr double deepest_landing = 0.002;
constexpr double hook_room = 0.02;  // Round a port of a piece that has no outline.
constexpr double tip_room = 1.25;   // In modules beyond the pitch line.
constexpr int places_each_way = 90;
constexpr int turns_each_way = 12;

// 0, 1, -1, 2, -2, ...
std::vector<double> outwards(int most) {
  std::vector<double> counts{0};
  for (int count = 1; count <= most; ++count) counts.insert(counts.end(), {1.0 * count, -1.0 * count});
  return counts;
}

// The room that a piece's teeth sweep, or that it takes if it has none.
class Sweep {
 public:
  Sweep(const Rig& rig, int piece, Vec by = {}) : teeth_(rig.pieces[piece]->teeth) {
    const Equipment& equipment = *rig.pieces[piece];
    const auto add = [&](Outline outline, Pose pose) {
      shapes_.emplace_back(std::move(outline), Pose{pose.origin + by, pose.facing});
    };
    for (const Body& body : equipment.bodies) {
      if (body.outline) add(*body.outline, body.pose());
    }
    const double tips = tip_room * teeth_.module;
    if (teeth_.straight()) {
      add(Outline::box(2 * teeth_.half_length(), 2 * tips), equipment.bodies.front().pose());
    } else if (teeth_.count > 0) {
      shapes_.clear();
      add(Outline::disc(teeth_.pitch_radius() + (is_ring() ? 3 : 1) * tips), equipment.bodies.front().pose());
    }
    for (const Port& port : shapes_.empty() ? equipment.ports : std::vector<Port>()) {
      if (port.kind == Port::Kind::point) add(Outline::disc(hook_room), {port.point.position()});
    }
  }

  bool overlaps(const Sweep& other) const {
    if (holds(other) || other.holds(*this)) return false;
    return std::ranges::any_of(other.shapes_, [&](const auto& shape) {
      return overlaps({&shape.first, shape.second});
    });
  }

  bool overlaps(const Figure& other) const {
    return std::ranges::any_of(shapes_, [&](const auto& own) {
      return nearness(other, {&own.first, own.second}).gap < 0;
    });
  }

 private:
  bool is_ring() const { return teeth_.form == Teeth::Form::inner; }

  bool holds(const Sweep& other) const {
    return is_ring() && std::ranges::all_of(other.shapes_, [&](const auto& shape) {
             const double reach =
                 distance(shape.second.origin, shapes_[0].second.origin) + shape.first.outer_radius();
             return reach < teeth_.pitch_radius() - tip_room * teeth_.module;
           });
  }

  Teeth teeth_;
  std::vector<std::pair<Outline, Pose>> shapes_;
};

// Tries places for a toothed piece. Wheels on its partner's shaft are in another plane.
class MeshPlaces {
 public:
  MeshPlaces(const Rig& rig, int piece, int partner)
      : rig_(rig),
        piece_(piece),
        partner_(partner),
        cargo_(cargo_towards(rig, piece, partner)),
        members_(cargo_.members(rig)) {
    for (int other = 0; other < rig.size(); ++other) {
      const bool is_third = !std::ranges::binary_search(members_, other) && !rig.assembled(other, partner);
      if (is_third && rig.flexible(other) == nullptr) thirds_.emplace(other, Sweep(rig, other));
    }
  }

  // Best of all is to keep the meshes that it has, and then to touch nothing else.
  Bringing best() const {
    Pieces partners = meshed_with(rig_, piece_);
    partners.push_back(partner_);
    const std::optional<Vec> keeping = way_among(rig_, piece_, partners);
    if (keeping && (partners.size() > 1 || shorter_than(*keeping, deepest_landing)) &&
        is_on_bench(*keeping) && !obstacle(*keeping))
      return {cargo_, {*keeping}};
    const std::vector<Vec> ways = ways_round();
    for (const bool roomy : {true, false}) {
      for (const Vec way : ways) {
        if (is_on_bench(way) && !obstacle(way, !roomy) && (!roomy || is_off_floor_and_ropes(way)))
          return {cargo_, {way}};
      }
    }
    const std::optional<int> third = obstacle(ways.front());
    if (!third) return {cargo_, {ways.front()}};
    throw Refusal(say::no_room_to_connect(rig_.id(piece_), rig_.id(partner_), rig_.id(*third)));
  }

 private:
  std::vector<Vec> ways_round() const {
    const Toothed own = rig_.toothed(piece_);
    const Toothed partner = rig_.toothed(partner_);
    const Toothed& rack = own.teeth.straight() ? own : partner;
    const Vec nearest = own.at + gap_to_mesh(own, partner);
    std::vector<Vec> ways;
    for (const double count : outwards(places_each_way)) {
      const double share = count / places_each_way;
      Toothed moved = own;
      moved.at = rack.teeth.straight() ? nearest + 2 * share * rack.teeth.half_length() * heading(rack.angle)
                                       : Displacement{{}, pi * share, partner.at}.of(nearest);
      if (count == 0 || shorter_than(gap_to_mesh(moved, partner), 1e-6)) ways.push_back(moved.at - own.at);
    }
    return ways;
  }

  bool is_on_bench(Vec way) const {
    const Vec at = rig_.toothed(piece_).at + way;
    return to_vec(on_bench(at, rig_.scene)) == at;
  }

  std::optional<int> obstacle(Vec way, bool may_mesh = true) const {
    for (const int member : members_) {
      const Sweep own(rig_, member, way);
      Toothed moved = rig_.toothed(member);
      moved.at += way;
      for (const auto& [other, its] : thirds_) {
        const bool meshes =
            may_mesh && suit_each_other(rig_, member, other) && pitch_lines_touch(moved, rig_.toothed(other));
        if (!meshes && own.overlaps(its)) return other;
      }
    }
    return std::nullopt;
  }

  bool is_off_floor_and_ropes(Vec way) const {
    const Toothed own = rig_.toothed(piece_);
    const Vec at = own.at + way;
    const double radius = own.teeth.pitch_radius();
    for (int piece = 0; piece < rig_.size(); ++piece) {
      if (rig_.cord(piece) == nullptr) continue;
      const Route& route = rig_.cord(piece)->route();
      for (std::size_t i = 0; i < route.span_count(); ++i) {
        if (distance_to_segment(route.nodes[i].out.from, route.nodes[i].out.to, at) < radius) return false;
      }
    }
    return at.y - radius > rig_.scenery.floor;
  }

  const Rig& rig_;
  int piece_;
  int partner_;
  Cargo cargo_;
  Pieces members_;
  std::map<int, Sweep> thirds_;
};

// Any place on a rim fits, so its wheel's centre stands for it.
Vec way_to_port(const Rig& rig, PortOf a, PortOf b) {
  const bool on_rim = a.kind() == Port::Kind::rim || b.kind() == Port::Kind::rim;
  return on_rim ? rig.position_of(b) - rig.position_of(a) : gap(rig, a, b);
}

Bringing straight_to(const Rig& rig, PortOf a, PortOf b) {
  if (a.kind() == Port::Kind::end) return {{{a.piece}}, {way_to_port(rig, a, b)}, a.end()};
  return {cargo_towards(rig, a.piece, b.piece), {way_to_port(rig, a, b)}};
}

// A third piece that it would then be in, and is not in now. Loads may share a hook, but not a place on a
// slide.
std::optional<int> landed_on(const Rig& rig, const Bringing& bringing, PortOf partner) {
  if (bringing.end) return std::nullopt;
  const Lump now(rig, bringing.cargo.members(rig));
  for (const Lump::Meeting& meeting : Lump(rig, now.members(), bringing.move).meetings(-deepest_landing)) {
    const int other = meeting.other->piece;
    if (other < 0 || other == partner.piece) continue;
    const bool is_third = partner.kind() == Port::Kind::slide || !rig.assembled(other, partner.piece);
    if (is_third && meeting.near.gap < now.from(*meeting.other).gap - deepest_landing) return other;
  }
  return std::nullopt;
}

// Further along a slide, or turned about the hook.
std::vector<Displacement> other_ways(const Rig& rig, PortOf a, PortOf b, const Bringing& straight) {
  std::vector<Displacement> ways;
  if (b.kind() == Port::Kind::slide) {
    const Vec nearest = straight.move.of(rig.position_of(a));
    const Vec step = 2 * b.port->half_length / places_each_way * b.port->point.body->pose().facing;
    for (const double count : outwards(places_each_way))
      ways.push_back({b.port->nearest(nearest + count * step) - rig.position_of(a)});
  } else if (are_free(rig, straight.cargo.members(rig))) {
    for (const double count : outwards(turns_each_way))
      ways.push_back({straight.move.by, pi * count / turns_each_way, rig.position_of(a)});
  }
  return ways;
}

}  // namespace

std::optional<Bringing> plan_bringing(const Rig& rig, PortOf a, PortOf b) {
  const Link link = rig.link_between(a, b, Check());
  const auto is_taken = [&](PortOf port) { return port.kind() == Port::Kind::end && connected(rig, port); };
  if (is_taken(a) || is_taken(b) || (a.kind() != Port::Kind::end && rig.assembled(a.piece, b.piece)))
    return std::nullopt;
  if (link.kind == Link::Kind::mesh) return MeshPlaces(rig, a.piece, b.piece).best();

  Bringing bringing = straight_to(rig, a, b);
  const std::optional<int> third = landed_on(rig, bringing, b);
  if (!third || link.kind == Link::Kind::shaft) return bringing;
  Bringing back = straight_to(rig, b, a);
  if (are_free(rig, rig.assembly(b.piece)) && !landed_on(rig, back, a)) return back;
  for (const Displacement& way : other_ways(rig, a, b, bringing)) {
    bringing.move = way;
    if (!landed_on(rig, bringing, b)) return bringing;
  }
  throw Refusal(say::no_room_to_connect(rig.id(a.piece), rig.id(b.piece), rig.id(*third)));
}

}  // namespace ropelab::engine
