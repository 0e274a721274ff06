// What a World keeps to itself. state.cpp rebuilds and books it, and handling.cpp moves it for people.
#pragma once

#include "world/bringing.hpp"
#include "world/capture.hpp"
#include "world/changes.hpp"
#include "world/events.hpp"
#include "world/hand.hpp"
#include "world/world.hpp"

namespace ropelab {

using namespace engine;

Vec read_place(const proto::Vec& point, Phrase (*what)());
double energy_in_cords(const Rig& rig);
// A hand on a cut cord keeps hold of its own part.
void follow_cut(const std::vector<Offcut>& offcuts, Hold& hold);

struct World::State {
  using Holds = std::map<SeatId, Hold>;

  Holds holds() const;
  // Builds the next rig before anything is changed, so that a refusal leaves all as it was.
  void rebuild(const proto::Snapshot& snapshot, const Holds& kept, bool refit_ropes = false,
               bool keep_jolts = false);
  // A massless cord that is cut or let go of springs back at once, and what it held turns to heat.
  void book_recoil(double before);
  double squeezed() const;
  void take(const std::optional<Event>& event);
  void find_forces();
  void read(const Jolts& shown, proto::Readings& readings) const;
  void stamp(proto::Snapshot& snapshot) const;

  Cargo cargo_named(const std::vector<std::string>& ids) const;
  std::vector<std::string> ids_of(const Pieces& pieces) const;
  // Whether another seat's hand is on one of those pieces, or on what a carry of either would move.
  std::optional<int> held_by_another(SeatId seat, const Cargo& wanted, bool carry) const;
  // Nothing is carried off the bench, and a tremor takes nothing out of mesh.
  std::optional<proto::Snapshot> carried(const Cargo& cargo, Displacement move) const;
  // What another hand holds is left to that.
  Cargo with_riders(Cargo cargo, std::optional<SeatId> seat = {}) const;
  std::optional<proto::Snapshot> carried_by(const Hand& hand, Vec target) const;
  proto::Snapshot end_carried(int piece, std::size_t end, Vec to) const;
  void carry_to(const Hand& hand, SeatId seat, Vec target);
  // It stays in the air if it cannot go to its seat, as on a chain that is too short.
  void set_down(const Cargo& cargo, bool may_turn);
  void hook(const proto::Connection& connection, bool into_gap = false);
  void make_fits(const Pieces& pieces);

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

}  // namespace ropelab
