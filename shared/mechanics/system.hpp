#pragma once

#include <vector>

#include "mechanics/constraint.hpp"
#include "mechanics/solver.hpp"

namespace ropelab::engine {

inline constexpr double gap_tolerance = 1e-9;
inline constexpr double closed_gap = 1e-7;
inline constexpr double least_mend = 1e-5;
inline constexpr double still_rate = 1e-5;

// A mechanism's freedoms and rows as the solver's unknowns and equations, in the same order. Sub-steps and
// impacts both solve it.
class System {
 public:
  // After the freedoms or rows have changed.
  void number();
  void measure();

  // An ideal part has a trace of mass, so that it falls when nothing holds it.
  double mass_of(const Freedom& freedom) const {
    return freedom.mass > 0 ? freedom.mass : ideal_mass_ * freedom.reach * freedom.reach;
  }
  // Makes a row's equation rigid along a line, with no bounds but a stop's.
  Solver::Equation& write(std::size_t row, const Row::Line& line);
  // With static friction where the rate, as `start_rates` gives it, was zero or turns round.
  void solve();

  std::vector<Constraint*> constraints;
  std::vector<Freedom*> freedoms;
  std::vector<Row*> rows;
  std::vector<double> start_rates;
  Solver solver;
  double elapsed = 0;  // Seconds of the step.

  double heft = 0;       // The heaviest part's mass, or that which a large force would lift.
  double straining = 1;  // By how much the rows' own forces raised that.
  double lightest = 0;
  bool has_chain = false;

 private:
  enum class Grip : std::uint8_t { sticking, sliding, broken_away };

  std::vector<Grip> grips_;
  double ideal_mass_ = 0;
  double rigid_weight_ = 0;
};

// Writes the terms that a walk such as Row::for_terms visits.
inline auto terms_into(Solver::Equation& equation) {
  equation.count = 0;
  return [&equation](const Freedom& freedom, double coefficient) {
    equation.unknowns[equation.count] = freedom.index;
    equation.coefficients[equation.count++] = coefficient;
  };
}

// Takes an equation out of the solve, with an impulse that is known.
inline void fix_impulse(Solver::Equation& equation, double impulse) {
  equation.weight = 0;
  equation.base = equation.lower = equation.upper = equation.impulse = impulse;
  equation.pressed_by = {-1, -1};
  equation.state = Row::State::at_lower;
}

}  // namespace ropelab::engine
