#pragma once

#include <deque>
#include <vector>

#include "mechanics/encounters.hpp"
#include "mechanics/mechanism.hpp"

namespace ropelab::engine {

// Steps bodies under their constraints and contacts. It owns neither the bodies nor the constraints.
class Mechanics {
 public:
  explicit Mechanics(const SurfaceRule& surfaces) : encounters_(surfaces) {}

  void add(Body& body);
  void add(Constraint& constraint) { constraints_.push_back({&constraint}); }
  void add(Cushion& cushion);
  void remove(Body& body);
  void remove(Constraint& constraint);

  // Returns the energy that came and went.
  Ledger step() { return advance(false); }
  // After anything has changed: wakes all, finds the steady forces of the coming step, and moves nothing.
  void rehearse();
  // Takes only the impacts that are due now.
  Ledger strike();

  void report(Part part, std::vector<Load>& loads) const;
  // Whether the last step had an impact or a snap.
  bool jolted() const { return jolted_; }
  // In metres a second, over all bodies; infinite if a state is beyond what a snapshot may hold.
  double top_speed() const { return top_speed_; }
  // The most metres by which a rigid row was broken at the last step's end.
  double strain() const;
  const std::vector<Contact*>& contacts() const { return encounters_.contacts(); }

 private:
  struct Entry {
    Constraint* constraint = nullptr;
    std::size_t first_row = 0;
    std::size_t end_row = 0;
    int freedom = -1;  // The number of one that it acts on.
  };

  Ledger advance(bool rehearsal);
  void gather();
  double fit_cushions();
  void sort_into_mechanisms();
  Ledger move(bool rehearsal);
  bool break_first_overloaded();
  void put_back();
  void find_top_speed();

  std::vector<Body*> bodies_;
  std::vector<Entry> constraints_;
  std::vector<Cushion*> cushions_;
  Encounters encounters_;
  std::vector<bool> tied_;  // By the bodies' ids: whether it has rows.

  Gathering step_;
  std::vector<Freedom> before_;
  Groups tied_groups_;
  Groups groups_;
  std::vector<int> mechanism_of_;
  std::deque<Mechanism> mechanisms_;  // Only grows, so that their memory is used again.
  std::size_t mechanism_count_ = 0;
  std::vector<Body*> flying_;
  bool jolted_ = false;
  double top_speed_ = 0;
};

}  // namespace ropelab::engine
