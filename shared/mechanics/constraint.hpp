#pragma once

#include <cstdint>
#include <vector>

#include "mechanics/row.hpp"

namespace ropelab::engine {

// What takes part in one step.
struct Gathering {
  std::vector<Freedom*> freedoms;
  std::vector<Row*> rows;  // A row comes after those that press it.
};

// A force on a body, for readings.
struct Load {
  enum class Kind : std::uint8_t { tension, normal, friction, spring, hook, hand, guard, teeth, drag };

  const Body* body = nullptr;
  Kind kind = Kind::hook;
  Vec at;
  Vec force;
  double couple = 0;  // A torque beside that of the force.
};

// Joules, each summed from the forces and impulses that did the work.
struct Ledger {
  double work = 0;
  double heat = 0;

  Ledger& operator+=(const Ledger& other) { return *this = {work + other.work, heat + other.heat}; }
};

// Anything that acts on bodies. A step calls gather(), then measure() at its start and at trial
// positions, then settle(). Rows point into a constraint, so it cannot be copied.
class Constraint {
 public:
  Constraint() = default;
  Constraint(const Constraint&) = delete;
  Constraint& operator=(const Constraint&) = delete;
  virtual ~Constraint() = default;

  virtual void gather(Gathering& step) = 0;
  // As a sub-step of about this length begins. Rows that it changes, it measures.
  virtual void begin(double /*seconds*/) {}
  // The longest sub-step in which it can be followed, if the motion alone would not show that.
  virtual double longest_substep() const { return HUGE_VAL; }
  // Writes its rows' lines for the present positions.
  virtual void measure() = 0;
  // The rows' forces are known. In a rehearsal the bodies have been put back.
  virtual void settle(bool /*rehearsal*/) {}
  // One of its rows was the first to be loaded past its strength. It says which rows end then, and takes
  // their strength away; the step is then taken again.
  virtual void give_way(const Row& /*row*/, double /*seconds*/) {}
  virtual void report(Part /*part*/, std::vector<Load>& /*loads*/) const {}

  double elapsed = 0;  // Kept by the step: how many seconds into it the present positions are.
};

}  // namespace ropelab::engine
