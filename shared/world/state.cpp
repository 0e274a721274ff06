#include "world/state.hpp"

#include <atomic>

#include "base/limits.hpp"
#include "base/refusal.hpp"

namespace ropelab {

Vec read_place(const proto::Vec& point, Phrase (*what)()) {
  if (!std::isfinite(point.x() + point.y())) throw Refusal(say::place_not_finite(what));
  return at_most(to_vec(point), limits::saved_metres);
}

double energy_in_cords(const Rig& rig) {
  double sum = 0;
  for (const Rope* rope : rig.ropes) sum += rope->stored_energy();
  return sum;
}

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

World::State::Holds World::State::holds() const {
  Holds all;
  for (const auto& [seat, hand] : hands) all[seat] = hand.hold();
  return all;
}

void World::State::rebuild(const proto::Snapshot& snapshot, const Holds& kept, bool refit_ropes,
                           bool keep_jolts) {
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

void World::State::book_recoil(double before) {
  ledger.heat += std::max(0.0, before - energy_in_cords(*rig));
}

double World::State::squeezed() const {
  double joules = 0;
  for (const Cushion& cushion : rig->cushions) joules += cushion.stored() + cushion.spent();
  return joules;
}

void World::State::take(const std::optional<Event>& event) {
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

void World::State::find_forces() {
  rig->mechanics.rehearse();
  still_steps = 0;
  rig_can_be_saved = can_be_saved(*rig);
}

void World::State::read(const Jolts& shown, proto::Readings& readings) const {
  engine::read(*rig, shown, readings);
  readings.mutable_energy()->set_thermal(readings.energy().thermal() + ledger.heat);
  readings.mutable_energy()->set_work(ledger.work);
  if (earlier_work.empty()) return;
  for (proto::PieceReadings& piece : *readings.mutable_pieces()) {
    const auto before = earlier_work.find(piece.id());
    if (before != earlier_work.end()) piece.set_work(piece.work() + before->second);
  }
}

void World::State::stamp(proto::Snapshot& snapshot) const {
  snapshot.set_thermal(ledger.heat);
  snapshot.set_work(ledger.work);
}

}  // namespace ropelab
