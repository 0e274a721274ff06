#pragma once

#include <cstdint>
#include <vector>

#include "mechanics/solver.hpp"

namespace ropelab::engine {

// Freedoms that rows tie together, taken through one step of the RATTLE scheme. Its first stage finds
// the motion that keeps every gap; its second finds the velocities at the end, impacts included. Since
// the second starts afresh from the old velocities, mending a gap never adds speed.
class Mechanism {
 public:
  void clear();
  void add(Freedom& freedom);
  // A row comes after those that press it.
  void add(Row& row);

  // Moves the freedoms to where the step ends.
  void move();
  // After the rows were measured there: corrects for curved motion, or returns false if no need.
  bool correct();
  // After the last correction: if that broke a row, flung a part or climbed too high, takes back half of the
  // move and returns true.
  bool back_off();
  // Sets the velocities and the rows' forces.
  void finish();

  // The same for a freedom that no row holds.
  static void move_alone(Freedom& freedom);
  static void finish_alone(Freedom& freedom);

 private:
  enum class Grip : std::uint8_t { sticking, sliding, broken_away };

  struct Member {
    Row* row = nullptr;
    double excused = 0;  // The part of a violated gap that later steps will mend.
    double mended = 0;   // The part that this one does.
    double start_rate = 0;
    double rebound = 0;
    double curve = 0;  // How far the gap was from its forecast in the last round.
    Grip grip = Grip::sliding;
  };

  // A freedom's part in the first stage.
  struct Share {
    double mass = 0;
    double lent = 0;
    double momentum = 0;
    double caution = 0;  // Mass that holds it back from leaving its last try.
    double last_try = 0;
  };

  void weigh();
  void copy_terms(const Row& row, Solver::Equation& equation) const;
  void follow_curve(const Row& row, Solver::Equation& equation);
  void set_law(std::size_t index, double seconds);
  void solve();
  bool rein_in();
  void solve_and_move();
  void curb_ideal_parts();
  // Whether the move stores more energy, in height and springs, than there was to spend.
  bool climbs_too_high() const;
  // Of the solver's last answer. Below 1 if that has more energy than was supplied.
  double share_of_speed_earned();

  std::vector<Freedom*> freedoms_;
  std::vector<Member> members_;
  std::vector<Share> shares_;
  int rounds_ = 0;
  Solver solver_;
  double heft_ = 0;
  double ideal_mass_ = 0;
  double rigid_weight_ = 0;
};

}  // namespace ropelab::engine
