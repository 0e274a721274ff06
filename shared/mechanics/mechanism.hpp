#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mechanics/contact.hpp"
#include "mechanics/fractures.hpp"
#include "mechanics/impact.hpp"
#include "mechanics/substep.hpp"

namespace ropelab::engine {

// Anything that swings, springs or spins faster than this acts as rigid. Radians a second.
inline constexpr double fastest_resolved = 1000;
// What has been slower than this, in metres a second, for so long is at rest.
inline constexpr double resting_speed = 1e-5;
inline constexpr int steps_before_rest = 120;

// Bodies that rows tie together, or that may meet. It divides a step into as many sub-steps as its own motion
// needs, and ends one at each bounce.
class Mechanism {
 public:
  Mechanism() = default;
  Mechanism(const Mechanism&) = delete;
  Mechanism& operator=(const Mechanism&) = delete;
  ~Mechanism() = default;

  void clear();
  void add(Body& body) { bodies_.push_back(&body); }
  void add(Freedom& freedom) { system_.freedoms.push_back(&freedom); }
  void add(Constraint& constraint, std::span<Row* const> rows);
  void add(Contact& contact);

  // Its rows have been measured. A rehearsal stops as soon as the forces are steady.
  Ledger advance(bool rehearsal);
  Ledger strike_if_due();

  // The step of a body that has mass, and that nothing can touch.
  static void fly(Body& body);

 private:
  // What a move has shown of the motion.
  struct Fit {
    double seconds = 0;         // The sub-step that would follow it well.
    double fastest = HUGE_VAL;  // Radians a second, of what swings, springs or spins.
  };

  bool asleep() const;
  void begin(double seconds);
  void collect_rows();
  void mend();
  // Leaves out the rows that have ended, and returns the seconds until more do.
  double drop_ended_rows();
  // Returns its length.
  double take_substep(double left);
  bool count_move();
  Fit fit_of(double h, bool converged) const;
  bool needs_damping(double h, const Fit& fit) const;
  Contact::Sweep sweep();
  // Rests the bouncy stops that the move only pressed, and returns when the first of the others was struck.
  std::optional<double> first_bounce(double seconds, bool& rested);
  void strike();
  double energy() const;
  bool rein_in_pulleys();
  // Takes up to a share of the kinetic energy, and returns what it took.
  double slow_down(double joules, double most_share);
  void stall();
  // For an answer that the solver did not finish. `before` is the energy that it began with.
  void audit(double before, const Ledger& booked);

  std::vector<Body*> bodies_;
  std::vector<Contact*> contacts_;
  Gathering gathered_;
  std::size_t lasting_rows_ = 0;
  System system_;
  Substep substep_{system_};
  Impact impact_{system_};
  Fractures fractures_;

  Ledger ledger_;
  double pace_ = 0;
  double shortest_ = 0;
  double fast_phase_ = 0;
  int moves_left_ = 0;
  std::size_t work_allowed_ = 0;
};

}  // namespace ropelab::engine
