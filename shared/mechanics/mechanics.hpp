#pragma once

#include <vector>

#include "mechanics/contacts.hpp"
#include "mechanics/groups.hpp"
#include "mechanics/mechanism.hpp"

namespace ropelab::engine {

// Steps bodies under their constraints and contacts. It owns neither the bodies nor the constraints.
class Mechanics {
 public:
  explicit Mechanics(SurfaceRule surfaces) : contacts_(std::move(surfaces)) {}

  void add(Body& body);
  void add(Constraint& constraint) { constraints_.push_back(&constraint); }
  void remove(Body& body);
  void remove(Constraint& constraint) { std::erase(constraints_, &constraint); }

  void step() { advance(false); }
  // Finds the forces of the coming step, and moves nothing.
  void rehearse() { advance(true); }

  std::vector<Load> loads() const;
  // In metres a second, over all bodies; infinite if a state is beyond what a snapshot may hold.
  double top_speed() const { return top_speed_; }
  // The most metres by which a rigid row was broken at the last step's end.
  double strain() const;

 private:
  void advance(bool rehearsal);
  void gather();
  void measure();
  void push();
  void sort_into_mechanisms();
  void move();
  // Until no mechanism moves any more.
  void repeat(bool (Mechanism::*adjust)(), int most_rounds);
  void find_top_speed();

  std::vector<Body*> bodies_;
  std::vector<Constraint*> constraints_;
  Contacts contacts_;

  Gathering step_;
  Groups groups_;
  std::vector<int> mechanism_of_;
  std::vector<Mechanism> mechanisms_;  // Only grows, so that their memory is used again.
  std::size_t mechanism_count_ = 0;
  std::vector<Freedom*> alone_;
  double top_speed_ = 0;
};

}  // namespace ropelab::engine
