#pragma once

#include <array>
#include <vector>

#include "mechanics/linear_system.hpp"
#include "mechanics/row.hpp"

namespace ropelab::engine {

// Finds the velocities v and impulses P for which
//
//   mass x v = momentum + sum of coefficient x P,   P = clamp(base - weight x (rate - target)).
//
// A rigid row is one with a very large weight. The unknowns are velocities, so massless parts and
// rows that repeat or contradict each other need no special care.
class Solver {
 public:
  struct Unknown {
    double mass = 0;
    double momentum = 0;
    double velocity = 0;  // The first guess, then the answer.
  };

  struct Equation {
    std::array<std::size_t, Row::most_terms> unknowns{};
    std::array<double, Row::most_terms> coefficients{};
    std::size_t count = 0;

    double weight = 0;
    double target = 0;
    double base = 0;
    double lower = 0;
    double upper = 0;
    // Both bounds widen by friction x these equations' impulses.
    std::array<int, 2> pressed_by{-1, -1};
    double friction = 0;

    Row::State state = Row::State::between;  // These two are also first guesses.
    double impulse = 0;
  };

  // Bounds the work of the calls that follow. When it is spent they return the best answer so far.
  void allow(std::size_t unknown_count);
  // Newton steps times unknowns, since it was made.
  std::size_t work() const { return work_; }
  bool spent() const { return newton_steps_left_ <= 0; }

  // Impulses smaller than `tolerance` do not change an equation's state.
  void solve(double tolerance);
  double rate(const Equation& equation) const;

  std::vector<Unknown> unknowns;
  std::vector<Equation> equations;

 private:
  bool pivot(double tolerance);
  void descend(double tolerance);
  bool find_newton_step(bool coupled);
  bool step_is_exact() const;
  double best_step_length();
  double wanted(const Equation& equation) const;
  double grip(const Equation& equation) const;

  int newton_steps_left_ = 0;
  std::size_t work_ = 0;
  LinearSystem system_;
  std::vector<double> step_;
  std::vector<double> grips_;
  std::vector<double> guess_;
};

}  // namespace ropelab::engine
