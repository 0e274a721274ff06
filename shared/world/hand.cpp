#include "world/hand.hpp"

#include "world/latch.hpp"

namespace ropelab::engine {
namespace {

// Fingers on a rope are a small massless bead, so that they go round wheels and not through them.
constexpr double fingers_radius = 0.002;

Hold hold_on_cord(const Rig& rig, int piece, Vec at, Hold hold) {
  const Route& route = rig.cord(piece)->route();
  hold.along = rig.cord(piece)->nearest(at);
  if (!hold.carrying) return hold;
  const auto loose = [&](const Node& end) { return !route.loop && end.loose(); };
  if (!loose(route.nodes.front()) && !loose(route.nodes.back())) {
    Check().refuse(say::no_end_to_carry(hold.piece));
  }
  const bool by_a =
      loose(route.nodes.front()) && (!loose(route.nodes.back()) || hold.along < route.length / 2);
  hold.along = by_a ? 0 : route.length;
  return hold;
}

// A spring is held by the nearer of the ends that move by themselves.
Hold hold_on_spring(const Rig& rig, int piece, Vec at, Hold hold) {
  const std::deque<Body>& ends = rig.pieces[piece]->bodies;
  if (!ends[0].slides() && !ends[1].slides()) {
    Check().refuse(say::no_end_to_hold(hold.piece));
  }
  const bool b_nearer = distance(ends[1].position(), at) < distance(ends[0].position(), at);
  hold.body = ends[1].slides() && (b_nearer || !ends[0].slides()) ? 1 : 0;
  return hold;
}

// A chain is pulled by any bead, and carried by the nearer of its loose ends.
Hold hold_on_beads(const Beads& beads, Vec at, Hold hold) {
  std::size_t body = beads.body_nearest(at);
  if (hold.carrying) {
    if (beads.is_tied(0) && beads.is_tied(1)) Check().refuse(say::no_end_to_carry(hold.piece));
    const bool by_a = !beads.is_tied(0) && (beads.is_tied(1) || 2 * body <= beads.bodies.size());
    body = beads.end_body(by_a ? 0 : 1);
  }
  hold.along = beads.along(body);
  return hold;
}

}  // namespace

Cargo cargo_of(const Rig& rig, const Hold& hold) {
  Cargo cargo;
  const auto add = [&](const std::vector<std::string>& ids, Pieces& pieces) {
    for (const std::string& id : ids) {
      if (rig.has(id)) pieces.push_back(rig.piece_named(id, Check()));
    }
  };
  add({hold.piece}, cargo.chosen);
  add(hold.with, cargo.chosen);
  add(hold.riders, cargo.riders);
  return cargo;
}

Hold choose_hold(const Rig& rig, int piece, Vec at, bool carry) {
  Hold hold{.piece = rig.id(piece), .carrying = carry, .target = at};
  if (rig.cord(piece) != nullptr) return hold_on_cord(rig, piece, at, hold);
  if (const Beads* beads = rig.beads(piece)) return hold_on_beads(*beads, at, hold);
  if (rig.flexible(piece) != nullptr) return hold_on_spring(rig, piece, at, hold);

  Equipment& equipment = *rig.pieces[piece];
  const Body& body = equipment.frame();
  if (!carry && !body.slides() && !body.turns()) Check().refuse(say::fixed_piece_pulled(hold.piece));
  hold.body = &body == &equipment.bodies.front() ? 0 : equipment.bodies.size() - 1;
  const Vec local = body.pose().to_local(at);
  if (carry) {
    hold.local = local;
  } else if (body.outline) {
    hold.local = body.outline->round() ? at_most(local, body.angle.reach) : body.outline->nearest(local);
  } else {
    hold.local = at_most(local, equipment.teeth.pitch_radius());
  }
  return hold;
}

Hand::Hand(Rig& rig, SeatId seat, Hold hold)
    : rig_(rig), seat_(seat), hold_(std::move(hold)), piece_(rig.piece_named(hold_.piece, Check())) {
  Cord* cord = rig.cord(piece_);
  if (const Beads* beads = rig.beads(piece_)) hold_.body = beads->body_at(hold_.along);
  if (cord == nullptr && hold_.body >= rig.pieces[piece_]->bodies.size())
    Check().refuse(say::held_part_gone());
  if (hold_.carrying) return;
  const double most_force = schema::number_in(rig.scene, "hand_force");
  if (auto* belt = dynamic_cast<Belt*>(cord)) {
    on_belt_ = &belt->hold(seat, hold_.along, most_force);
  } else if (auto* rope = dynamic_cast<Rope*>(cord)) {
    fingers_.piece = piece_;
    fingers_.let_slide(0);
    fingers_.outline = Outline::disc(fingers_radius);
    const std::optional<double> along = rope->hold(seat, hold_.along, fingers_);
    if (!along) Check().refuse(say::no_room_for_hand(hold_.piece));
    hold_.along = *along;
    rope_ = rope;
    rig.mechanics.add(fingers_);
    rig.mechanics.add(grip_.emplace(Point{&fingers_, {}}, most_force));
  } else {
    rig.mechanics.add(grip_.emplace(Point{&rig.pieces[piece_]->bodies[hold_.body], hold_.local}, most_force));
  }
  aim(hold_.target);
}

Hand::~Hand() {
  if (grip_) rig_.mechanics.remove(*grip_);
  if (on_belt_ != nullptr) dynamic_cast<Belt&>(*rig_.cord(piece_)).let_go(seat_);
  if (rope_ == nullptr) return;
  rope_->let_go(seat_);
  rig_.mechanics.remove(fingers_);
}

void Hand::aim(Vec target) {
  hold_.target = target;
  if (grip_) grip_->aim(target);
  if (on_belt_ != nullptr) on_belt_->target = target;
}

Hold Hand::hold() const {
  Hold hold = hold_;
  hold.work += grip_ ? grip_->work() : on_belt_ != nullptr ? on_belt_->work : 0;
  return hold;
}

Vec Hand::grip() const {
  if (grip_) return grip_->point().position();
  if (on_belt_ != nullptr) return rig_.cord(piece_)->route().place(hold_.along).at;
  if (const std::optional<std::size_t> held = end()) return rig_.flexible(piece_)->end_position(*held);
  return rig_.pieces[piece_]->bodies[hold_.body].pose().to_world(hold_.local);
}

std::optional<std::size_t> Hand::end() const {
  const Cord* cord = rig_.cord(piece_);
  if (cord == nullptr) {
    const Flexible* flexible = rig_.flexible(piece_);
    for (const std::size_t end : {0, 1}) {
      if (flexible != nullptr && flexible->end_body(end) == hold_.body) return end;
    }
    return std::nullopt;
  }
  if (on_belt_ != nullptr) return std::nullopt;
  if (hold_.along == 0) return 0;
  return hold_.carrying || hold_.along == cord->route().length ? std::optional<std::size_t>(1) : std::nullopt;
}

std::optional<proto::Latch> Hand::latch() const {
  if (!hold_.with.empty()) return std::nullopt;  // A snap would move one of them against the others.
  std::vector<PortOf> ports;
  for (const Port& port : rig_.pieces[piece_]->ports) {
    const PortOf own{piece_, &port};
    if (port.kind != Port::Kind::end || end() == own.end()) ports.push_back(own);
  }
  // Turning a mounted wheel or lever is no way to connect it.
  if (!hold_.carrying && rig_.mounted(piece_)) return std::nullopt;
  const Cargo riders{.riders = cargo_of(rig_, hold_).riders};
  return find_latch(rig_, ports, hold_.carrying, nullptr, riders.members(rig_));
}

proto::Hand Hand::describe() const {
  proto::Hand hand;
  hand.set_seat(seat_);
  hand.set_piece(hold_.piece);
  *hand.mutable_target() = to_proto(hold_.target);
  *hand.mutable_grip() = to_proto(grip());
  Vec force = grip_ ? grip_->force() : Vec{};
  if (on_belt_ != nullptr)
    force = on_belt_->row.force * rig_.cord(piece_)->route().place(hold_.along).direction;
  *hand.mutable_force() = to_proto(force);
  hand.set_work(hold().work);
  hand.set_carrying(hold_.carrying);
  hand.set_body(static_cast<std::uint32_t>(hold_.body));
  *hand.mutable_local() = to_proto(hold_.local);
  hand.set_along(hold_.along);
  if (std::optional<proto::Latch> shown = latch()) *hand.mutable_latch() = std::move(*shown);
  return hand;
}

}  // namespace ropelab::engine
