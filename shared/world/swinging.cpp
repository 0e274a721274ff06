// The hand nudges its piece, and a projection takes that back onto the ropes' and hinges' constraints, until
// nothing moves any more. There are no masses and no time.
#include "world/swinging.hpp"

#include "equipment/rope_state.hpp"
#include "schema/kinds.hpp"
#include "world/capture.hpp"
#include "world/projection.hpp"

namespace ropelab::engine {
namespace {

constexpr std::size_t most_movers = 40;
constexpr int most_nudges = 400;
constexpr int most_corrections = 12;
constexpr double least_stride = 0.02;
constexpr double settled_motion = 1e-9;
constexpr double worst_misfit = 1e-7;
constexpr double taut_slack = 1e-3;
constexpr double least_arm = 0.05;    // From a hinge to the hand, and from a wheel to what hangs from it.
constexpr double slack_share = 0.25;  // A rope stays taut until the hand is this far up its span.
constexpr double in_line_cosine = 0.96;

int piece_at(const Node& node) {
  return node.wheel != nullptr ? node.wheel->piece() : node.tie.body != nullptr ? node.tie.body->piece : -1;
}

// The ports that a chain's ends are tied to.
std::vector<Point> ties_of(const Rig& rig, int chain) {
  std::vector<Point> ties;
  for (const Link& link : rig.links) {
    for (const auto& [own, other] : {std::pair(link.a, link.b), std::pair(link.b, link.a)}) {
      if (own.piece == chain && other.kind() == Port::Kind::point) ties.push_back(other.port->point);
    }
  }
  return ties;
}

bool is_inextensible_rope(const Rig& rig, int piece) {
  const Cord* cord = rig.cord(piece);
  return cord != nullptr && !cord->route().loop && !cord->fibre().stretches();
}

// Its loose pieces are pinned to each other, and to mounts that stand still.
bool is_hinged(const Rig& rig, const Pieces& assembly) {
  const auto stands_or_swings = [&](int piece) {
    const Equipment& each = *rig.pieces[piece];
    return each.teeth.count == 0 &&
           (!rig.mounted(piece) ||
            (each.bodies.front().fixed() && !schema::is(rig.scene.equipment(piece), schema::Trait::TRAVELS)));
  };
  return std::ranges::all_of(assembly, stands_or_swings) &&
         std::ranges::none_of(rig.links, [&](const Link& link) {
           if (link.kind == Link::Kind::tie || !rig.assembled(link.a.piece, assembly.front())) return false;
           return link.kind != Link::Kind::hook || link.a.kind() == Port::Kind::rim ||
                  link.b.kind() == Port::Kind::rim ||
                  (link.clamps() && rig.mounted(link.a.piece) != rig.mounted(link.b.piece));
         });
}

// Without a rig of its own, which most carries do not need.
bool may_be_tethered(const Rig& rig, const Cargo& cargo) {
  const Pieces members = cargo.members(rig);
  if (!are_free(rig, members))
    return !rig.mounted(cargo.chosen.front()) && is_hinged(rig, rig.assembly(cargo.chosen.front()));
  const auto is_member = [&](int piece) { return std::ranges::binary_search(members, piece); };
  for (int piece = 0; piece < rig.size(); ++piece) {
    if (is_inextensible_rope(rig, piece) &&
        std::ranges::any_of(rig.cord(piece)->route().nodes, is_member, piece_at))
      return true;
    if (rig.beads(piece) != nullptr && std::ranges::any_of(ties_of(rig, piece), [&](const Point& tie) {
          return is_member(tie.body->piece);
        }))
      return true;
  }
  return false;
}

// A copy of the bench, with all that one cargo's motion can reach.
class Linkage {
 public:
  Linkage(const Rig& live, const Cargo& cargo, bool keeps_taut)
      : live_(live), rig_(capture(live)), mover_of_(rig_.pieces.size()), keeps_taut_(keeps_taut) {
    if (are_free(rig_, cargo.members(rig_))) {
      add_mover(cargo.members(rig_), cargo.chosen.front());
    } else {
      add_hinged(rig_.assembly(cargo.chosen.front()));
    }
    lead_ = mover_of_[cargo.chosen.front()];
    for (std::size_t known = 0; known < movers_.size() && movers_.size() <= most_movers;) {
      known = movers_.size();
      for (int piece = 0; piece < rig_.size(); ++piece) take_in(piece);
    }
  }

  bool holds() const {
    return movers_.size() <= most_movers && !(ropes_.empty() && chains_.empty() && pins_.empty());
  }

  bool is_hinged_near(Vec place) const {
    return std::ranges::any_of(pins_, [&](const Hinge& pin) {
      const bool on_mount = rig_.mounted(pin.a.body->piece) || rig_.mounted(pin.b.body->piece);
      return on_mount && rig_.assembled(pin.a.body->piece, lead_->body->piece) &&
             distance(pin.a.position(), place) < least_arm;
    });
  }

  double longest_span() const {
    double longest = 0;
    for (const Tie& tie : ties_on(*lead_)) longest = std::max(longest, norm(tie.span));
    return longest;
  }

  // Returns how far the grip stays from its target.
  double draw(const Swing& wanted) {
    const Vec local = lead_->body->pose().to_local(wanted.grip);
    const auto grip = [&] { return lead_->body->pose().to_world(local); };
    const double stride =
        std::max(least_stride, std::min(distance(wanted.grip, wanted.target), longest_span()) / 50);
    double gain = 1;
    Vec last_move;
    for (int nudge = 0; nudge < most_nudges; ++nudge) {
      const Vec from = grip();
      const Vec force = gain * at_most(wanted.target - from, stride);
      const std::optional<Tie> hanger = wanted.hangs ? find_hanger() : std::nullopt;
      lead_->by = force;
      lead_->turn = lead_->turning * cross(from - lead_->body->position(), force);
      if (hanger)
        lead_->by +=
            cross(from - hanger->at, force) / dot(hanger->span, hanger->span) * left_of(hanger->span);
      std::vector<Condition> conditions = measure(stride);
      const double motion = project(conditions, movers_);
      move(motion > stride ? stride / motion : 1, hanger);
      if (motion < settled_motion) break;
      // A short arm needs a hard push, and a hand far off a gentle one.
      const Vec moved = grip() - from;
      if (dot(moved, last_move) < 0) {
        gain /= 2;
      } else if (motion < stride / 2 && norm(moved) > norm(last_move) / 2) {
        gain = std::min(1.5 * gain, 100.0);
      }
      last_move = moved;
    }
    return distance(grip(), wanted.target);
  }

  // Returns whether it stayed near its seat.
  bool put_on(const Seat& seat) {
    displace(rig_, lead_->pieces, seat.move);
    lead_->guide = left_of(seat.normal);
    move(0, std::nullopt);
    const Vec seated = lead_->body->position();
    return correct() && distance(lead_->body->position(), seated) < seating_reach;
  }

  // Returns whether all fits.
  bool correct() {
    for (int round = 0;; ++round) {
      std::vector<Condition> conditions = measure(least_stride);
      double worst = 0;
      for (const Condition& each : conditions) worst = std::max(worst, each.misfit());
      if (worst < settled_motion / 100 || round == most_corrections) return worst < worst_misfit;
      const double motion = project(conditions, movers_);
      move(motion > least_stride ? least_stride / motion : 1, std::nullopt);
    }
  }

  proto::Snapshot snapshot() {
    proto::Snapshot result = capture(rig_);
    for (const auto& [piece, rope] : ropes_) {
      const std::vector<Section>& sections = rope.route.sections();
      CordState state{rope.route, {}};
      if (std::ranges::any_of(sections, &Section::tail)) {
        state.slack = rig_.cord(piece)->state().slack;
      } else if (!std::ranges::all_of(sections, &Section::taut)) {
        state.slack = Rope(rig_.scenery, rope.route).state().slack;
      }
      write_state(state, rig_.scene, *result.mutable_pieces(piece)->mutable_rope());
    }
    return result;
  }

 private:
  struct Hinge {
    Point a;
    Point b;
    Vec apart;
    std::optional<double> angle;  // Of a clamp.
  };
  struct Tether {
    Route route;
    std::vector<double> slack;  // Of each section, at first.
  };
  struct Tow {
    Point a;
    Point b;
    double length = 0;
    bool taut = false;
  };
  struct Tie {
    Vec at;
    Vec span;  // From the next bend to there.
    bool taut = false;
    bool is_end = false;
  };

  Mover& add_mover(const Pieces& pieces, int lead) {
    Mover& mover = movers_.emplace_back(Mover{pieces, &rig_.pieces[lead]->frame()});
    for (const int piece : pieces) mover_of_[piece] = &mover;
    return mover;
  }

  // A load at the end of a rod stays upright.
  void add_hinged(const Pieces& assembly) {
    std::map<int, int> hinges;
    for (const Link& link : rig_.links) {
      if (link.kind != Link::Kind::hook || !rig_.assembled(link.a.piece, assembly.front())) continue;
      const Point a = link.a.port->point;
      const Point b = link.b.port->point;
      pins_.push_back({a, b, b.position() - a.position()});
      if (link.clamps()) pins_.back().angle = b.body->angle.position - a.body->angle.position;
      hinges[link.a.piece] += link.clamps() || rig_.mounted(link.b.piece) ? 2 : 1;
      hinges[link.b.piece] += link.clamps() || rig_.mounted(link.a.piece) ? 2 : 1;
    }
    for (const int piece : assembly) {
      if (rig_.mounted(piece)) continue;
      Mover& mover = add_mover({piece}, piece);
      const double reach = mover.body->angle.reach;
      if (mover.body->turns() && (hinges[piece] > 1 || reach > 2 * least_arm))
        mover.turning = 2 / (reach * reach);
    }
  }

  // It goes along its surface, or else along its rope. What another hand carries stays in that.
  void add_follower(int piece, Vec pull) {
    if (piece < 0 || mover_of_[piece] != nullptr || rig_.flexible(piece) != nullptr || rig_.mounted(piece) ||
        !live_.pieces[piece]->bodies.front().slides())
      return;
    const Pieces assembly = rig_.assembly(piece);
    if (!are_free(rig_, assembly)) {
      if (is_hinged(rig_, assembly)) add_hinged(assembly);
      return;
    }
    Cargo cargo{{piece}, riders_on(rig_, assembly)};
    std::erase_if(cargo.riders, [&](int rider) { return mover_of_[rider] != nullptr; });
    Mover& mover = add_mover(cargo.members(rig_), piece);
    mover.collides = true;
    const std::vector<Lump::Meeting> under = footings(rig_, assembly);
    const Vec normal = under.empty() ? Vec{} : under.front().near.normal;
    const bool slides = !under.empty() && dot(pull, normal) < std::abs(cross(pull, normal));
    mover.guide = slides ? left_of(normal) : unit(pull);
  }

  Mover* mover_at(int piece) const { return piece >= 0 ? mover_of_[piece] : nullptr; }

  static Vec pull_at(const Route& route, const Section& section, std::size_t index) {
    return (index < section.last ? route.nodes[index].out.direction : Vec{}) -
           (index > section.first ? route.arriving(index).direction : Vec{});
  }

  // Makes a rope or chain that holds a mover part of the linkage, with what else it holds.
  void take_in(int piece) {
    if (rig_.beads(piece) != nullptr && !chains_.contains(piece)) {
      const std::vector<Point> ties = ties_of(rig_, piece);
      if (ties.size() != 2 || mover_at(ties[0].body->piece) == mover_at(ties[1].body->piece)) return;
      const Vec span = ties[1].position() - ties[0].position();
      const double length = rig_.beads(piece)->along(rig_.beads(piece)->end_body(1));
      chains_[piece] = {ties[0], ties[1], length, length < norm(span) + taut_slack};
      add_follower(ties[0].body->piece, span);
      add_follower(ties[1].body->piece, -span);
    }
    if (!is_inextensible_rope(rig_, piece)) return;
    const Route& route = rig_.cord(piece)->route();
    for (const Section& section : route.sections()) {
      const auto nodes = std::span(route.nodes).subspan(section.first, section.last - section.first + 1);
      const auto differ = [&](const Node& a, const Node& b) {
        return mover_at(piece_at(a)) != mover_at(piece_at(b));
      };
      if (section.tail || std::ranges::adjacent_find(nodes, differ) == nodes.end()) continue;
      for (std::size_t i = section.first; i <= section.last; ++i)
        add_follower(piece_at(route.nodes[i]), pull_at(route, section, i));
      const auto [entry, fresh] = ropes_.try_emplace(piece, Tether{route});
      for (const Section& each : route.sections()) {
        if (fresh) entry->second.slack.push_back(each.slack());
      }
    }
  }

  std::vector<Tie> ties_on(const Mover& mover) const {
    std::vector<Tie> ties;
    for (const auto& [piece, rope] : ropes_) {
      const std::vector<Node>& nodes = rope.route.nodes;
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (mover_at(piece_at(nodes[i])) != &mover) continue;
        const Span& span = nodes[i == 0 ? 0 : i - 1].out;
        const double slack =
            i == 0 ? rope.route.sections().front().slack() : rope.route.sections().back().slack();
        ties.push_back({nodes[i].centre, i == 0 ? span.from - span.to : span.to - span.from,
                        slack < taut_slack, nodes[i].wheel == nullptr});
      }
    }
    for (const auto& [piece, chain] : chains_) {
      for (const auto& [own, other] : {std::pair(chain.a, chain.b), std::pair(chain.b, chain.a)}) {
        const Vec span = own.position() - other.position();
        if (mover_at(own.body->piece) == &mover)
          ties.push_back({own.position(), span, chain.length < norm(span) + taut_slack, true});
      }
    }
    return ties;
  }

  // The one taut rope from which the cargo hangs, in line with it.
  std::optional<Tie> find_hanger() const {
    const std::vector<Tie> ties = ties_on(*lead_);
    if (ties.size() != 1 || !are_free(rig_, rig_.assembly(lead_->body->piece))) return std::nullopt;
    const Tie& tie = ties.front();
    const Vec along = unit(tie.span);
    const bool in_line = dot(unit(lead_->body->position() - tie.at, along), along) > in_line_cosine;
    return tie.is_end && tie.taut && in_line && norm(tie.span) > least_stride ? std::optional(tie)
                                                                              : std::nullopt;
  }

  void add_term(Condition& condition, int piece, Vec at, Vec force, double couple = 0) const {
    Mover* mover = mover_at(piece);
    if (mover == nullptr) return;
    auto term = std::ranges::find(condition.terms, mover, &Condition::Term::mover);
    if (term == condition.terms.end()) term = condition.terms.insert(term, {mover});
    term->force += force;
    term->torque += cross(at - mover->body->position(), force) + couple;
  }

  void measure_rope(const Tether& rope, std::vector<Condition>& conditions) const {
    const Route& route = rope.route;
    for (std::size_t index = 0; index < std::min(route.sections().size(), rope.slack.size()); ++index) {
      const Section& section = route.sections()[index];
      if (section.tail) continue;
      const bool was_taut = rope.slack[index] < taut_slack;
      Condition length{section.slack() - (was_taut ? rope.slack[index] : 0), !(was_taut && keeps_taut_)};
      for (std::size_t i = section.first; i <= section.last; ++i) {
        const Node& node = route.nodes[i];
        add_term(length, piece_at(node), node.centre, pull_at(route, section, i));
        if (i == section.last || (node.wheel == nullptr && route.nodes[i + 1].wheel == nullptr)) continue;
        // No load is drawn into its pulley.
        Condition room{std::max(0.0, node.out.length - least_arm), true};
        add_term(room, piece_at(node), node.centre, -node.out.direction);
        add_term(room, piece_at(route.nodes[i + 1]), route.nodes[i + 1].centre, node.out.direction);
        conditions.push_back(room);
      }
      conditions.push_back(length);
    }
  }

  std::vector<Condition> measure(double reach) {
    std::vector<Condition> conditions;
    const auto between = [&](const Point& a, const Point& b, Vec direction, Condition condition) {
      add_term(condition, a.body->piece, a.position(), -direction);
      add_term(condition, b.body->piece, b.position(), direction);
      conditions.push_back(condition);
    };
    for (const Hinge& pin : pins_) {
      for (const Vec axis : {Vec{1, 0}, Vec{0, 1}})
        between(pin.a, pin.b, axis, {dot(axis, pin.b.position() - pin.a.position() - pin.apart)});
      if (!pin.angle) continue;
      Condition& clamp = conditions.emplace_back();
      clamp.gap = pin.b.body->angle.position - pin.a.body->angle.position - *pin.angle;
      add_term(clamp, pin.a.body->piece, {}, {}, -1);
      add_term(clamp, pin.b.body->piece, {}, {}, 1);
    }
    for (const auto& [piece, chain] : chains_) {
      const Vec span = chain.b.position() - chain.a.position();
      between(chain.a, chain.b, -unit(span), {chain.length - norm(span), !(chain.taut && keeps_taut_)});
    }
    for (const auto& [piece, rope] : ropes_) measure_rope(rope, conditions);
    for (Mover& mover : movers_) {
      for (const auto& [own, other, near] : Lump(rig_, mover.pieces).meetings(reach)) {
        const bool stops_it = other->piece < 0 || (mover.collides && mover_at(other->piece) == nullptr);
        if (stops_it) conditions.push_back({std::max(0.0, near.gap), true, {{&mover, near.normal}}});
      }
    }
    return conditions;
  }

  void move(double share, const std::optional<Tie>& hanger) {
    for (Mover& mover : movers_) {
      displace(rig_, mover.pieces, {share * mover.by, share * mover.turn, mover.body->position()});
      mover.by = {};
      mover.turn = 0;
    }
    rig_.scenery.settle(true);
    for (auto& [piece, rope] : ropes_) {
      rope.route.catch_up();
      rope.route.survey();
    }
    if (!hanger) return;
    const std::vector<Tie> ties = ties_on(*lead_);
    if (ties.size() == 1)
      displace(rig_, lead_->pieces, {{}, angle_between(hanger->span, ties[0].span), ties[0].at});
  }

  const Rig& live_;
  Rig rig_;
  std::deque<Mover> movers_;
  std::vector<Mover*> mover_of_;
  Mover* lead_ = nullptr;
  std::vector<Hinge> pins_;
  std::map<int, Tether> ropes_;
  std::map<int, Tow> chains_;
  bool keeps_taut_;
};

}  // namespace

std::optional<proto::Snapshot> swing(const Rig& rig, const Swing& wanted) {
  if (!may_be_tethered(rig, wanted.cargo)) return std::nullopt;
  Linkage taut(rig, wanted.cargo, true);
  if (!taut.holds() || taut.is_hinged_near(wanted.grip)) return std::nullopt;
  const double leeway = std::max(least_arm, slack_share * taut.longest_span());
  const double short_by = taut.draw(wanted);
  if (short_by > leeway) {
    Linkage slack(rig, wanted.cargo, false);
    if (slack.draw(wanted) < short_by - leeway && slack.correct()) return slack.snapshot();
  }
  return taut.correct() ? taut.snapshot() : capture(rig);
}

std::optional<proto::Snapshot> seat_on_ropes(const Rig& rig, const Cargo& cargo, const Seat& seat) {
  if (!may_be_tethered(rig, cargo)) return std::nullopt;
  Linkage linkage(rig, cargo, true);
  if (!linkage.holds()) return std::nullopt;
  return linkage.put_on(seat) ? linkage.snapshot() : capture(rig);
}

}  // namespace ropelab::engine
