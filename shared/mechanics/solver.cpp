#include "mechanics/solver.hpp"

#include <utility>

namespace ropelab::engine {
namespace {

using State = Row::State;

constexpr int most_pivots = 12;
constexpr int most_descents = 60;
constexpr int friction_rounds = 6;
constexpr double longest_exact_step = 1000;
// Newton steps times unknowns. Only a heap of a hundred or so bodies comes near it.
constexpr std::size_t most_work = 40'000;
constexpr std::size_t least_newton_steps = 12;

State state_of(double impulse, double lower, double upper) {
  if (impulse < lower) return State::at_lower;
  return impulse > upper ? State::at_upper : State::between;
}

}  // namespace

void Solver::allow(std::size_t unknown_count) {
  newton_steps_left_ = static_cast<int>(std::max(least_newton_steps, most_work / (unknown_count + 1)));
}

double Solver::rate(const Equation& equation) const {
  double sum = 0;
  for (std::size_t i = 0; i < equation.count; ++i) {
    sum += equation.coefficients[i] * unknowns[equation.unknowns[i]].velocity;
  }
  return sum;
}

double Solver::wanted(const Equation& equation) const {
  return equation.base - equation.weight * (rate(equation) - equation.target);
}

double Solver::grip(const Equation& equation) const {
  double pressure = 0;
  for (const int other : equation.pressed_by) {
    if (other >= 0) pressure += std::max(0.0, equations[other].impulse);
  }
  return equation.friction * pressure;
}

void Solver::solve(double tolerance) {
  guess_.clear();
  for (const Unknown& unknown : unknowns) guess_.push_back(unknown.velocity);
  grips_.clear();
  for (const Equation& equation : equations) grips_.push_back(grip(equation));
  if (pivot(tolerance)) return;

  for (std::size_t i = 0; i < unknowns.size(); ++i) unknowns[i].velocity = guess_[i];
  // Where friction wedges, its bounds never settle. They are then only let shrink, so that none is left too
  // wide.
  for (int round = 0; round < 2 * friction_rounds; ++round) {
    descend(tolerance);
    double change = 0;
    for (std::size_t i = 0; i < equations.size(); ++i) {
      const double next = std::min(grip(equations[i]), round < friction_rounds ? HUGE_VAL : grips_[i]);
      change = std::max(change, std::abs(next - std::exchange(grips_[i], next)));
    }
    if (change <= tolerance || spent()) break;
  }
}

// The step to the exact answer for the equations' present states. With `coupled`, sliding friction
// follows the impulses that press it; without, it is held at `grips_`.
bool Solver::find_newton_step(bool coupled) {
  --newton_steps_left_;
  work_ += unknowns.size();
  system_.reset(unknowns.size());
  step_.resize(unknowns.size());
  for (std::size_t i = 0; i < unknowns.size(); ++i) {
    system_.add(i, i, unknowns[i].mass);
    step_[i] = unknowns[i].momentum - unknowns[i].mass * unknowns[i].velocity;
  }
  // Applies `share` of the impulse that `source` wants along `along`.
  const auto couple = [&](const Equation& along, const Equation& source, double share) {
    const double impulse = share * wanted(source);
    for (std::size_t i = 0; i < along.count; ++i) {
      step_[along.unknowns[i]] += along.coefficients[i] * impulse;
      const double scale = share * source.weight * along.coefficients[i];
      for (std::size_t j = 0; j < source.count; ++j) {
        system_.add(along.unknowns[i], source.unknowns[j], scale * source.coefficients[j]);
      }
    }
  };
  for (std::size_t index = 0; index < equations.size(); ++index) {
    const Equation& equation = equations[index];
    if (equation.state == State::between) {
      couple(equation, equation, 1);
      continue;
    }
    const double side = equation.state == State::at_upper ? 1 : -1;
    const double bound = (side > 0 ? equation.upper : equation.lower) + (coupled ? 0 : side * grips_[index]);
    for (std::size_t i = 0; i < equation.count; ++i) {
      step_[equation.unknowns[i]] += equation.coefficients[i] * bound;
    }
    for (const int other : equation.pressed_by) {
      if (coupled && other >= 0 && equations[other].state == State::between) {
        couple(equation, equations[other], side * equation.friction);
      }
    }
  }
  return system_.solve(step_);
}

// A wrong guess can fling an ideal part, and the step back loses the impulses in rounding.
bool Solver::step_is_exact() const {
  return std::ranges::all_of(step_, [](double step) { return std::abs(step) < longest_exact_step; });
}

// Solves for guessed states and corrects the wrong guesses. Usually there are none, but this can cycle.
bool Solver::pivot(double tolerance) {
  // Most of what is allowed is kept for the surer way.
  const int rounds = std::clamp(newton_steps_left_ / 4, 1, most_pivots);
  for (int round = 0; round < rounds; ++round) {
    if (!find_newton_step(true)) return false;
    for (std::size_t i = 0; i < unknowns.size(); ++i) unknowns[i].velocity += step_[i];

    bool settled = step_is_exact();
    // An equation comes after those that press it.
    for (Equation& equation : equations) {
      const double impulse = wanted(equation);
      const double widening = grip(equation);
      const double lower = equation.lower - widening;
      const double upper = equation.upper + widening;
      const State before = equation.state;
      if (before == State::between) {
        equation.state = state_of(impulse, lower - tolerance, upper + tolerance);
        equation.impulse = std::clamp(impulse, lower, upper);
      } else {
        const bool held =
            before == State::at_upper ? impulse > upper - tolerance : impulse < lower + tolerance;
        equation.impulse = before == State::at_upper ? upper : lower;
        // With no room between the bounds, the side makes no difference.
        if (!held && upper - lower <= tolerance) {
          equation.state = impulse > 0 ? State::at_upper : State::at_lower;
          continue;
        }
        if (!held) equation.state = State::between;
      }
      settled = settled && equation.state == before;
    }
    if (settled) return true;
  }
  return false;
}

// With friction's bounds frozen the answer is the minimum of a convex function, so Newton steps
// with an exact line search cannot cycle.
void Solver::descend(double tolerance) {
  for (int round = 0; round <= most_descents; ++round) {
    bool settled = round > 0 && step_is_exact();
    for (std::size_t i = 0; i < equations.size(); ++i) {
      Equation& equation = equations[i];
      const double impulse = wanted(equation);
      const double lower = equation.lower - grips_[i];
      const double upper = equation.upper + grips_[i];
      const double margin = equation.state == State::between ? tolerance : 0;
      const State state = state_of(impulse, lower - margin, upper + margin);
      settled = settled && state == equation.state;
      equation.state = state;
      equation.impulse = std::clamp(impulse, lower, upper);
    }
    if (settled) return;
    if (round == most_descents || spent() || !find_newton_step(false)) {
      newton_steps_left_ = 0;
      return;
    }
    const double length = best_step_length();
    for (std::size_t i = 0; i < unknowns.size(); ++i) unknowns[i].velocity += length * step_[i];
  }
}

// Along the step the function's slope rises, and is linear between the places where states change.
double Solver::best_step_length() {
  struct Line {
    double impulse, fall, rate, lower, upper;
  };
  std::vector<Line> lines;
  std::vector<double> corners{0, 1};
  for (std::size_t index = 0; index < equations.size(); ++index) {
    const Equation& equation = equations[index];
    double along = 0;
    for (std::size_t i = 0; i < equation.count; ++i)
      along += equation.coefficients[i] * step_[equation.unknowns[i]];
    const Line line{wanted(equation), equation.weight * along, along, equation.lower - grips_[index],
                    equation.upper + grips_[index]};
    lines.push_back(line);
    for (const double bound : {line.lower, line.upper}) {
      const double corner = (line.impulse - bound) / line.fall;
      if (corner > 0 && corner < 1) corners.push_back(corner);
    }
  }
  const auto slope = [&](double length) {
    double sum = 0;
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
      sum +=
          step_[i] * (unknowns[i].mass * (unknowns[i].velocity + length * step_[i]) - unknowns[i].momentum);
    }
    for (const Line& line : lines) {
      sum -= line.rate * std::clamp(line.impulse - length * line.fall, line.lower, line.upper);
    }
    return sum;
  };
  std::ranges::sort(corners);
  const auto past = std::ranges::partition_point(corners, [&](double length) { return slope(length) < 0; });
  if (past == corners.end()) return 1;
  if (past == corners.begin()) return 0;
  const double before = *(past - 1);
  return before + (*past - before) * slope(before) / (slope(before) - slope(*past));
}

}  // namespace ropelab::engine
