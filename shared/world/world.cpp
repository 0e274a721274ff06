#include "world/world.hpp"

#include <atomic>
#include <thread>
#include <utility>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "world/bringing.hpp"
#include "world/capture.hpp"
#include "world/changes.hpp"
#include "world/events.hpp"
#include "world/hand.hpp"
#include "world/latch.hpp"
#include "world/spots.hpp"
#include "world/swinging.hpp"

namespace ropelab {

using namespace engine;

namespace {

static_assert(step_seconds * steps_per_second == 1);

constexpr double least_carry_from_mesh = 0.01;
constexpr int most_fits = 8;  // A ring seldom has more planets.

Vec read_place(const proto::Vec& point, Phrase (*what)()) {
  if (!std::isfinite(point.x() + point.y())) throw Refusal(say::place_not_finite(what));
  return at_most(to_vec(point), limits::saved_metres);
}

std::vector<Vec> read_stroke(const std::vector<proto::Vec>& stroke) {
  Check().range(say::the_number_of_stroke_points, static_cast<double>(stroke.size()), 2,
                limits::stroke_points);
  std::vector<Vec> points;
  points.reserve(stroke.size());
  for (const proto::Vec& point : stroke) points.push_back(read_place(point, say::a_stroke_point));
  return points;
}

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

double energy_in_cords(const Rig& rig) {
  double sum = 0;
  for (const Rope* rope : rig.ropes) sum += rope->stored_energy();
  return sum;
}

// A hand on a cut cord keeps hold of its own part.
void follow_cut(const std::vector<Offcut>& offcuts, Hold& hold) {
  double whole = 0;
  for (const Offcut& offcut : offcuts) whole += offcut.from == hold.piece ? offcut.length : 0;
  for (const Offcut& offcut : offcuts) {
    if (offcut.from != hold.piece) continue;
    double along = hold.along - offcut.start;
    if (along < -1e-9 || along > whole + 1e-9)
      along -= whole * std::floor(along / whole);  // A belt has no start.
    if (along > offcut.length + 1e-9) continue;
    hold.piece = offcut.id;
    hold.along = std::clamp(along, 0.0, offcut.length);
    return;
  }
}

}  // namespace

struct World::State {
  using Holds = std::map<SeatId, Hold>;

  Holds holds() const {
    Holds all;
    for (const auto& [seat, hand] : hands) all[seat] = hand.hold();
    return all;
  }

  // Builds the next rig before anything is changed, so that a refusal leaves all as it was.
  void rebuild(const proto::Snapshot& snapshot, const Holds& kept, bool refit_ropes = false,
               bool keep_jolts = false) {
    RigOptions options{.refit_ropes = refit_ropes};
    for (const auto& [seat, hold] : kept) {
      if (!hold.carrying || !rig) continue;
      for (const int member : cargo_of(*rig, hold).members(*rig)) options.held_still.insert(rig->id(member));
    }
    auto next = std::make_unique<Rig>(snapshot, options);

    if (rig) {
      proto::Readings last;
      engine::read(*rig, {}, last);
      for (const proto::PieceReadings& piece : last.pieces()) {
        if (piece.has_work()) earlier_work[piece.id()] += piece.work();
      }
    }
    const double stretched = rig ? energy_in_cords(*rig) : 0;
    hands.clear();
    for (Jolts* each : {&jolts, &last_jolts}) keep_jolts ? each->move(*rig, *next) : each->clear();
    rig = std::move(next);
    static std::atomic<Edition> editions = 0;
    edition = ++editions;
    for (const auto& [seat, hold] : kept) {
      try {
        hands.try_emplace(seat, *rig, seat, hold);
      } catch (const Refusal&) {
        continue;  // What it held is gone.
      }
    }
    if (!refit_ropes) book_recoil(stretched);
    find_forces();
  }

  // A massless cord that is cut or let go of springs back at once, and what it held turns to heat.
  void book_recoil(double before) { ledger.heat += std::max(0.0, before - energy_in_cords(*rig)); }

  double squeezed() const {
    double joules = 0;
    for (const Cushion& cushion : rig->cushions) joules += cushion.stored() + cushion.spent();
    return joules;
  }

  void take(const std::optional<Event>& event) {
    if (!event) return;
    Holds kept = holds();
    for (auto& [seat, hold] : kept) follow_cut(event->offcuts, hold);
    for (Jolts* each : {&jolts, &last_jolts}) each->add(event->blows);
    // A soft pair that has been joined into one keeps no dent.
    ledger.heat += squeezed();
    rebuild(event->snapshot, kept, false, true);
    ledger.heat -= squeezed();
    ledger += event->ledger;
    for (const auto& [piece, work] : event->work) earlier_work[piece] += work;
  }

  void find_forces() {
    rig->mechanics.rehearse();
    still_steps = 0;
    rig_can_be_saved = can_be_saved(*rig);
  }

  void read(const Jolts& shown, proto::Readings& readings) const {
    engine::read(*rig, shown, readings);
    readings.mutable_energy()->set_thermal(readings.energy().thermal() + ledger.heat);
    readings.mutable_energy()->set_work(ledger.work);
    if (earlier_work.empty()) return;
    for (proto::PieceReadings& piece : *readings.mutable_pieces()) {
      const auto before = earlier_work.find(piece.id());
      if (before != earlier_work.end()) piece.set_work(piece.work() + before->second);
    }
  }

  void stamp(proto::Snapshot& snapshot) const {
    snapshot.set_thermal(ledger.heat);
    snapshot.set_work(ledger.work);
  }

  Cargo cargo_named(const std::vector<std::string>& ids) const {
    Cargo cargo;
    for (const std::string& id : ids) cargo.chosen.push_back(rig->piece_named(id, Check()));
    return cargo;
  }

  std::vector<std::string> ids_of(const Pieces& pieces) const {
    std::vector<std::string> ids;
    for (const int piece : pieces) ids.push_back(rig->id(piece));
    return ids;
  }

  // Whether another seat's hand is on one of those pieces, or on what a carry of either would move.
  std::optional<int> held_by_another(SeatId seat, const Cargo& wanted, bool carry) const {
    for (const auto& [other, hand] : hands) {
      if (other == seat) continue;
      const bool carrying = hand.hold().carrying;
      const Pieces held =
          carry || carrying ? cargo_of(*rig, hand.hold()).members(*rig) : Pieces{hand.piece()};
      for (const int piece : wanted.chosen) {
        const bool shared = rig->cord(piece) != nullptr && !carry && !carrying;
        if (!shared && std::ranges::count(held, piece) > 0) return piece;
      }
    }
    return std::nullopt;
  }

  // Nothing is carried off the bench, and a tremor takes nothing out of mesh.
  std::optional<proto::Snapshot> carried(const Cargo& cargo, Displacement move) const {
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

  // What another hand holds is left to that.
  Cargo with_riders(Cargo cargo, std::optional<SeatId> seat = {}) const {
    cargo.riders = riders_on(*rig, cargo.members(*rig));
    std::erase_if(cargo.riders, [&](int rider) { return seat && held_by_another(*seat, {{rider}}, true); });
    return cargo;
  }

  std::optional<proto::Snapshot> carried_by(const Hand& hand, Vec target) const {
    const Hold hold = hand.hold();
    const Cargo cargo = cargo_of(*rig, hold);
    if (hold.with.empty()) {
      if (hand.end()) return end_carried(hand.piece(), *hand.end(), target);
      if (auto swung = swing(*rig, {cargo, hand.grip(), target, hold.hangs})) return swung;
    }
    return carried(cargo, {target - hold.offset - hand.grip()});
  }

  proto::Snapshot end_carried(int piece, std::size_t end, Vec to) const {
    return carry_end(*rig, piece, end,
                     to_vec(on_bench(to, rig->scene)) - rig->flexible(piece)->end_position(end));
  }

  void carry_to(const Hand& hand, SeatId seat, Vec target) {
    const std::optional<proto::Snapshot> snapshot = carried_by(hand, target);
    if (!snapshot) return;
    Holds kept = holds();
    kept[seat].target = target;
    rebuild(*snapshot, kept, true);
  }

  // It stays in the air if it cannot go to its seat, as on a chain that is too short.
  void set_down(const Cargo& cargo, bool may_turn) try {
    if (std::ranges::all_of(cargo.chosen, [&](int piece) { return rig->flexible(piece) != nullptr; })) return;
    const std::optional<Seat> seat = find_seat(*rig, cargo.members(*rig), may_turn);
    if (!seat) return;
    const auto roped = cargo.chosen.size() == 1 ? seat_on_ropes(*rig, cargo, *seat) : std::nullopt;
    rebuild(roped ? *roped : carry(*rig, cargo, seat->move), holds(), true);
  } catch (const Refusal&) {
    return;
  }

  void hook(const proto::Connection& connection, bool into_gap = false) {
    const Hooking hooking = engine::hook(*rig, connection, into_gap);
    rebuild(hooking.snapshot, holds(), hooking.moved_a_mount);
  }

  void make_fits(const Pieces& pieces) {
    for (const int piece : pieces) {
      for (int count = 0; count < most_fits; ++count) {
        const std::optional<proto::Connection> more = find_fit(*rig, piece);
        if (!more) break;
        hook(*more);
      }
    }
  }

  std::unique_ptr<Rig> rig;
  std::map<SeatId, Hand> hands;  // After the rig, so that they let go of it first.
  std::map<std::string, double> earlier_work;
  Ledger ledger;
  Jolts jolts;       // Since the readings were last taken,
  Jolts last_jolts;  // and in the last step.
  Edition edition = 0;
  int still_steps = 0;
  bool rig_can_be_saved = true;
};

World::World(const proto::Scene& scene)
    : World([&] {
        proto::Snapshot start;
        *start.mutable_scene() = scene;
        return start;
      }()) {}

World::World(const proto::Snapshot& snapshot) : state_(std::make_unique<State>()) { change(snapshot); }
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step() {
  if (!finite()) return wait(1);
  state_->last_jolts.clear();
  while (const std::optional<Event> shot = find_shot(*state_->rig)) state_->take(shot);
  Mechanics& mechanics = state_->rig->mechanics;
  state_->rig->watching.begin_step();
  state_->ledger += mechanics.step();
  if (std::isfinite(mechanics.top_speed()))
    state_->rig->watching.finish_step(state_->rig->seconds(), mechanics.jolted());
  for (const Rope* rope : state_->rig->ropes) state_->ledger += rope->misfit();
  wait(1);
  state_->last_jolts.add_step(*state_->rig);
  state_->jolts.add_step(*state_->rig);
  static const unsigned cores = std::thread::hardware_concurrency();
  if (std::isfinite(mechanics.top_speed())) drape(state_->rig->ropes, cores);
  state_->rig_can_be_saved = can_be_saved(*state_->rig);
  state_->still_steps =
      mechanics.top_speed() < resting_speed ? std::min(state_->still_steps + 1, steps_before_rest) : 0;
  for (EventFinder* find : events_after_step) {
    if (finite()) state_->take(find(*state_->rig));
  }
}

std::uint64_t World::steps() const { return state_->rig->steps(); }

bool World::at_rest() const {
  if (state_->still_steps < steps_before_rest || !state_->hands.empty()) return false;
  return std::ranges::all_of(state_->rig->ropes, &Rope::asleep) &&
         std::ranges::none_of(state_->rig->pieces, &Equipment::restless);
}

void World::wait(std::uint64_t steps) { state_->rig->wait(steps); }
bool World::finite() const {
  return state_->rig_can_be_saved && std::isfinite(state_->ledger.heat + state_->ledger.work);
}
const proto::Scene& World::scene() const { return state_->rig->scene; }
proto::Scene World::as_scene() const { return describe(*state_->rig); }

proto::Snapshot World::capture() const {
  proto::Snapshot snapshot = engine::capture(*state_->rig);
  state_->stamp(snapshot);
  return snapshot;
}

void World::capture(proto::Snapshot& earlier, Edition& edition) const {
  if (std::exchange(edition, state_->edition) != state_->edition) {
    earlier = capture();
    return;
  }
  recapture(*state_->rig, earlier);
  state_->stamp(earlier);
}

proto::Readings World::readings() const {
  proto::Readings fresh;
  state_->read(state_->last_jolts, fresh);
  return fresh;
}

void World::take_readings(proto::Readings& earlier) {
  state_->read(state_->jolts, earlier);
  state_->jolts.clear();
}

void World::glimpse(Glimpse& earlier) const {
  engine::glimpse(*state_->rig, earlier);
  earlier.energy.set_thermal(state_->ledger.heat);
  earlier.energy.set_work(state_->ledger.work);
  earlier.held = !state_->hands.empty();
}

std::vector<proto::Hand> World::hands() const {
  std::vector<proto::Hand> hands;
  hands.reserve(state_->hands.size());
  for (const auto& [seat, hand] : state_->hands) hands.push_back(hand.describe());
  return hands;
}

std::vector<PortPlace> World::ports() const {
  const Rig& rig = *state_->rig;
  std::vector<PortPlace> places;
  for (int piece = 0; piece < rig.size(); ++piece) {
    for (const Port& port : rig.pieces[piece]->ports) {
      const PortOf own{piece, &port};
      places.push_back({rig.name_of(own), static_cast<PortPlace::Kind>(port.kind),
                        to_proto(rig.position_of(own)), !connected(rig, own)});
    }
  }
  return places;
}

proto::Vec World::gap(const proto::Connection& ports) const {
  const Rig& rig = *state_->rig;
  return to_proto(engine::gap(rig, rig.port_named(ports.a(), Check()), rig.port_named(ports.b(), Check())));
}

std::optional<Spot> World::spot(const std::string& piece, const proto::Vec& at, double reach,
                                bool clamp) const {
  const Rig& rig = *state_->rig;
  return find_spot(rig, rig.piece_named(piece, Check()), read_place(at, say::the_pin), reach, clamp);
}

std::optional<proto::Latch> World::latch(const std::string& piece, Phrase* why_not) const {
  const Rig& rig = *state_->rig;
  const int index = rig.piece_named(piece, Check());
  std::vector<PortOf> ports;
  for (const Port& port : rig.pieces[index]->ports) ports.push_back({index, &port});
  return find_latch(rig, ports, true, why_not);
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

int World::cut(const std::vector<proto::Vec>& stroke, std::map<std::string, std::string>* ropes) {
  const Cutting cutting = engine::cut(*state_->rig, read_stroke(stroke));
  if (cutting.cuts == 0) return 0;
  State::Holds kept = state_->holds();
  std::erase_if(kept, [&](const auto& entry) {
    return entry.second.carrying &&
           std::ranges::count(cutting.offcuts, entry.second.piece, &Offcut::from) > 0;
  });
  for (auto& [seat, hold] : kept) follow_cut(cutting.offcuts, hold);
  state_->rebuild(cutting.snapshot, kept);
  if (ropes != nullptr) {
    for (const Offcut& offcut : cutting.offcuts) (*ropes)[offcut.id] = offcut.from;
  }
  return cutting.cuts;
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

void World::unhook(const proto::Connection& connection) {
  state_->rebuild(engine::unhook(*state_->rig, connection), state_->holds());
}

void World::remove(const std::string& piece) {
  state_->rebuild(engine::remove(*state_->rig, state_->rig->piece_named(piece, Check())), state_->holds());
}

void World::change(const proto::Snapshot& snapshot) {
  if (!std::isfinite(snapshot.thermal() + snapshot.work())) throw Refusal(say::ledger_not_finite());
  state_->rebuild(snapshot, state_->holds());
  state_->ledger = {.work = snapshot.work(), .heat = snapshot.thermal()};
}

proto::Piece World::trace(const std::vector<proto::Vec>& stroke, bool loop) const {
  return engine::trace(*state_->rig, read_stroke(stroke), loop);
}

}  // namespace ropelab
