// Taking hold of pieces, carrying them, setting them down and hooking them up.
#include "base/refusal.hpp"
#include "world/latch.hpp"
#include "world/state.hpp"
#include "world/swinging.hpp"

namespace ropelab {
namespace {

constexpr double least_carry_from_mesh = 0.01;
constexpr int most_fits = 8;  // A ring seldom has more planets.

bool is_loose_end(const Rig& rig, int piece, std::size_t end) {
  const std::vector<Port>& ports = rig.pieces[piece]->ports;
  return end < ports.size() && !connected(rig, {piece, &ports[end]});
}

// As a hand does that carries it: a wheel spins on.
void stop(const Equipment& piece, proto::PieceState& state) {
  for (int i = 0; i < state.bodies_size(); ++i) {
    proto::BodyState& body = *state.mutable_bodies(i);
    body.clear_vx();
    body.clear_vy();
    if (piece.bodies[i].slides() && piece.bodies[i].swings) body.clear_omega();
  }
}

}  // namespace

Cargo World::State::cargo_named(const std::vector<std::string>& ids) const {
  Cargo cargo;
  for (const std::string& id : ids) cargo.chosen.push_back(rig->piece_named(id, Check()));
  return cargo;
}

std::vector<std::string> World::State::ids_of(const Pieces& pieces) const {
  std::vector<std::string> ids;
  for (const int piece : pieces) ids.push_back(rig->id(piece));
  return ids;
}

std::optional<int> World::State::held_by_another(SeatId seat, const Cargo& wanted, bool carry) const {
  for (const auto& [other, hand] : hands) {
    if (other == seat) continue;
    const bool carrying = hand.hold().carrying;
    const Pieces held = carry || carrying ? cargo_of(*rig, hand.hold()).members(*rig) : Pieces{hand.piece()};
    for (const int piece : wanted.chosen) {
      const bool shared = rig->cord(piece) != nullptr && !carry && !carrying;
      if (!shared && std::ranges::count(held, piece) > 0) return piece;
    }
  }
  return std::nullopt;
}

std::optional<proto::Snapshot> World::State::carried(const Cargo& cargo, Displacement move) const {
  const auto keep_on = [&](Vec at) { move.by += to_vec(on_bench(move.of(at), rig->scene)) - move.of(at); };
  for (const int member : cargo.members(*rig)) {
    const Flexible* flexible = rig->flexible(member);
    if (flexible == nullptr) keep_on(rig->pieces[member]->bodies.front().position());
    for (const std::size_t end : {0, 1}) {
      if (flexible != nullptr && is_loose_end(*rig, member, end)) keep_on(flexible->end_position(end));
    }
  }
  proto::Snapshot snapshot = carry(*rig, cargo, move);
  const bool unmeshes = snapshot.scene().connections_size() < rig->scene.connections_size();
  if (unmeshes && move.turn == 0 && norm(move.by) < least_carry_from_mesh) return std::nullopt;
  for (const int member : cargo.members(*rig)) stop(*rig->pieces[member], *snapshot.mutable_pieces(member));
  return snapshot;
}

Cargo World::State::with_riders(Cargo cargo, std::optional<SeatId> seat) const {
  cargo.riders = riders_on(*rig, cargo.members(*rig));
  std::erase_if(cargo.riders, [&](int rider) { return seat && held_by_another(*seat, {{rider}}, true); });
  return cargo;
}

std::optional<proto::Snapshot> World::State::carried_by(const Hand& hand, Vec target) const {
  const Hold hold = hand.hold();
  const Cargo cargo = cargo_of(*rig, hold);
  if (hold.with.empty()) {
    if (hand.end()) return end_carried(hand.piece(), *hand.end(), target);
    if (auto swung = swing(*rig, {cargo, hand.grip(), target, hold.hangs})) return swung;
  }
  return carried(cargo, {target - hold.offset - hand.grip()});
}

proto::Snapshot World::State::end_carried(int piece, std::size_t end, Vec to) const {
  return carry_end(*rig, piece, end,
                   to_vec(on_bench(to, rig->scene)) - rig->flexible(piece)->end_position(end));
}

void World::State::carry_to(const Hand& hand, SeatId seat, Vec target) {
  const std::optional<proto::Snapshot> snapshot = carried_by(hand, target);
  if (!snapshot) return;
  Holds kept = holds();
  kept[seat].target = target;
  rebuild(*snapshot, kept, true);
}

void World::State::set_down(const Cargo& cargo, bool may_turn) try {
  if (std::ranges::all_of(cargo.chosen, [&](int piece) { return rig->flexible(piece) != nullptr; })) return;
  const std::optional<Seat> seat = find_seat(*rig, cargo.members(*rig), may_turn);
  if (!seat) return;
  const auto roped = cargo.chosen.size() == 1 ? seat_on_ropes(*rig, cargo, *seat) : std::nullopt;
  rebuild(roped ? *roped : carry(*rig, cargo, seat->move), holds(), true);
} catch (const Refusal&) {
  return;
}

void World::State::hook(const proto::Connection& connection, bool into_gap) {
  const Hooking hooking = engine::hook(*rig, connection, into_gap);
  rebuild(hooking.snapshot, holds(), hooking.moved_a_mount);
}

void World::State::make_fits(const Pieces& pieces) {
  for (const int piece : pieces) {
    for (int count = 0; count < most_fits; ++count) {
      const std::optional<proto::Connection> more = find_fit(*rig, piece);
      if (!more) break;
      hook(*more);
    }
  }
}

void World::grab(SeatId seat, const std::string& piece, const proto::Vec& at, bool carry,
                 const std::vector<std::string>& along) {
  const Rig& rig = *state_->rig;
  Cargo cargo = state_->cargo_named({piece});
  if (!carry && !along.empty()) throw Refusal(say::pulled_with_others());
  for (const int other : state_->cargo_named(along).chosen) {
    if (std::ranges::count(cargo.chosen, other) == 0) cargo.chosen.push_back(other);
  }
  if (const std::optional<int> held = state_->held_by_another(seat, cargo, carry))
    throw Refusal(say::held_by_another(rig.id(*held)));
  // Several pieces are held by a solid one, since a rope may have no end to take.
  std::ranges::stable_partition(cargo.chosen, [&](int each) { return rig.flexible(each) == nullptr; });
  Hold hold = choose_hold(rig, cargo.chosen.front(), read_place(at, say::the_grab), carry);
  hold.with = state_->ids_of({cargo.chosen.begin() + 1, cargo.chosen.end()});
  if (carry) {
    hold.riders = state_->ids_of(state_->with_riders(cargo, seat).riders);
    hold.hangs = footings(rig, cargo.members(rig)).empty();
  }
  if (!hold.with.empty()) hold.offset = hold.target - Hand(*state_->rig, seat, hold).grip();
  drop(seat);
  if (carry) {
    State::Holds kept = state_->holds();
    kept[seat] = hold;
    state_->rebuild(engine::capture(*state_->rig), kept);
  } else {
    state_->hands.try_emplace(seat, *state_->rig, seat, hold);
  }
}

void World::move(SeatId seat, const proto::Vec& to) {
  const Vec target = read_place(to, say::the_pointer);
  const auto hand = state_->hands.find(seat);
  if (hand == state_->hands.end()) return;
  if (!hand->second.hold().carrying) return hand->second.aim(target);
  try {
    state_->carry_to(hand->second, seat, target);
  } catch (const Refusal&) {
    hand->second.aim(target);  // It stays at the last place that was possible.
  }
}

std::optional<proto::Connection> World::release(SeatId seat) {
  const auto hand = state_->hands.find(seat);
  if (hand == state_->hands.end()) return std::nullopt;
  const std::optional<proto::Latch> latch = hand->second.latch();
  const bool carried = hand->second.hold().carrying;
  const Cargo cargo = cargo_of(*state_->rig, hand->second.hold());
  drop(seat);
  if (!latch || !latch->refusal().empty()) {
    if (carried) state_->set_down(cargo, true);
    return std::nullopt;
  }
  try {
    if (carried) {
      snap(latch->connection());
    } else {
      state_->rebuild(draw_together(*state_->rig, latch->connection()), state_->holds());
    }
  } catch (const Refusal&) {
    return std::nullopt;  // Letting go cannot fail.
  }
  return latch->connection();
}

void World::drop(SeatId seat) {
  const auto hand = state_->hands.find(seat);
  if (hand == state_->hands.end()) return;
  const bool carried = hand->second.hold().carrying;
  const double stretched = energy_in_cords(*state_->rig);
  state_->hands.erase(hand);
  state_->book_recoil(stretched);
  state_->last_jolts.clear();
  if (carried) return state_->rebuild(engine::capture(*state_->rig), state_->holds());
  state_->find_forces();
}

std::vector<std::string> World::cargo(const std::vector<std::string>& pieces) const {
  return state_->ids_of(state_->with_riders(state_->cargo_named(pieces)).members(*state_->rig));
}

void World::shift(const std::vector<std::string>& pieces, const proto::Vec& by, double turn,
                  const proto::Vec& about) {
  const Displacement move{read_place(by, say::the_move), turn, read_place(about, say::the_move)};
  if (!std::isfinite(turn)) throw Refusal(say::place_not_finite(say::the_move));
  if (const std::optional<proto::Snapshot> snapshot =
          state_->carried(state_->with_riders(state_->cargo_named(pieces)), move))
    state_->rebuild(*snapshot, state_->holds(), true);
}

void World::set_down(const std::vector<std::string>& pieces, bool may_turn) {
  state_->set_down(state_->with_riders(state_->cargo_named(pieces)), may_turn);
}

void World::hook(const proto::Connection& connection) { state_->hook(connection); }

void World::snap(const proto::Connection& connection) {
  const Pieces brought = state_->rig->assembly(state_->rig->port_named(connection.a(), Check()).piece);
  state_->hook(connection, true);
  state_->make_fits(brought);
}

void World::bring(const proto::Connection& connection) {
  World trial(capture());
  State& state = *trial.state_;
  const PortOf a = state.rig->port_named(connection.a(), Check());
  Pieces meshing;  // Teeth that are in place already get only the mesh that was asked for.
  if (const auto way = plan_bringing(*state.rig, a, state.rig->port_named(connection.b(), Check()))) {
    const int piece = way->cargo.chosen.front();
    if (a.kind() == Port::Kind::teeth && norm(way->move.by) >= least_carry_from_mesh)
      meshing = state.rig->assembly(piece);
    const std::optional<proto::Snapshot> moved =
        way->end ? state.end_carried(piece, *way->end,
                                     way->move.of(state.rig->flexible(piece)->end_position(*way->end)))
                 : state.carried(way->cargo, way->move);
    if (moved) state.rebuild(*moved, {}, true);
  }
  state.hook(connection);
  state.make_fits(meshing);
  change(trial.capture());
}

}  // namespace ropelab
