// How well a sub-step's move has followed the motion.
#include "mechanics/substep.hpp"

namespace ropelab::engine {
namespace {

// Smaller vibrations are not followed.
constexpr double least_amplitude = 4e-9;
constexpr double least_swing = 4 * Substep::turn_tolerance;
constexpr double least_acceleration = 0.01;
constexpr double idle_spin_share = 0.25;
constexpr double jerk_ratio = 4;
// A chain's beads put its waves out by more than sub-steps do that are this much longer.
constexpr double ripple_leeway = 3.5;
constexpr double shaking_leeway = 2;

}  // namespace

// Rayleigh's quotient of the change in velocity. It sees only what really vibrates, and not how the whole
// moves.
double Substep::frequency(bool toppling) const {
  const Solver& solver = system_.solver;
  const auto change = [&](std::size_t i) { return solver.unknowns[i].velocity - system_.freedoms[i]->trend; };
  const auto change_along = [&](const Solver::Equation& equation) {
    double sum = 0;
    for (std::size_t j = 0; j < equation.count; ++j)
      sum += equation.coefficients[j] * change(equation.unknowns[j]);
    return sum;
  };
  const auto beyond_noise = [&](double speed, double noise) {
    return std::max(0.0, std::abs(speed) - noise / h_);
  };
  const auto square = [](double value) { return value * value; };

  double inertia = system_.lightest * square(least_acceleration * h_);
  double stiffness = 0;
  double damping = 0;
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Freedom& freedom = *system_.freedoms[i];
    inertia += freedom.mass * square(change(i));
    if (toppling || shares_[i].brace > 0)
      stiffness += std::abs(shares_[i].brace) / h_ * square(beyond_noise(change(i), least_swing));
  }
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *system_.rows[i];
    // To what it holds, a hand's damper is as good as mass.
    if (row.supplies) inertia += row.damping * step_seconds * square(change_along(solver.equations[i]));
    if (row.law != Row::Law::spring || (row.one_sided && solver.equations[i].impulse <= 0)) continue;
    const double trend = row.trend.value_or(system_.start_rates[i]);
    // A spring that only swings has the second change, and one whose hook only goes round has the first.
    const Solver::Equation& spring = solver.equations[i];
    const double vibration = square(std::min(beyond_noise(solver.rate(spring) - trend, least_amplitude),
                                             beyond_noise(change_along(spring), least_amplitude)));
    stiffness += row.stiffness * std::min(vibration, inertia / row.least_mass);
    damping += row.damping * vibration;
  }
  double rippling = 0;
  double fastest_ripple = 0;
  for (std::size_t i = members_.size(); i < solver.equations.size(); ++i) {
    const Turning& turning = turnings_[i - members_.size()];
    if (!toppling && !turning.pulls) continue;
    const Solver::Equation& sway = solver.equations[i];
    (turning.ripple ? rippling : stiffness) +=
        sway.weight / (theta() * h_ * h_) *
        square(beyond_noise(change_along(sway), least_swing * turning.length));
    fastest_ripple = std::max(fastest_ripple, turning.ripple.value_or(0));
  }
  stiffness += std::min(rippling, inertia * square(fastest_ripple)) / square(ripple_leeway);
  // A spring's own damper would ring, if a sub-step were long beside the time that it takes to stop its load.
  return std::max(std::sqrt(stiffness / inertia), damping / inertia / 2);
}

double Substep::spin() const {
  double fastest = 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    if (!takes_part(i)) continue;
    const Row& row = *system_.rows[i];
    const bool loaded = is_felt(system_.solver.equations[i].impulse);
    fastest = std::max(fastest, row.pulsation / (system_.has_chain ? shaking_leeway : 1));
    if (loaded && (row.line.length > 0 || row.orbits)) {
      const double chord = distance(members_[i].from.direction, row.line.direction);
      fastest = std::max(fastest, chord / h_ / (row.ripple() ? ripple_leeway : 1));
    }
    for (std::size_t side = 0; side < 2; ++side) {
      if (!row.turns_with(row.line, side)) continue;
      const Freedom& angle = row.bodies[side]->angle;
      const double share = loaded ? 1 : angle.mass > 0 ? idle_spin_share : 0;
      fastest = std::max(fastest, share * std::abs(system_.solver.unknowns[angle.index].velocity));
    }
  }
  return fastest;
}

bool Substep::jerks() const {
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *system_.rows[i];
    const double force = std::abs(system_.solver.equations[i].impulse) / h_;
    if (row.law == Row::Law::stop && force > system_.lightest && force > jerk_ratio * row.force) return true;
  }
  return false;
}

bool Substep::improves() const {
  double change = 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *system_.rows[i];
    change += row.firmness * (std::abs(row.violation()) - std::abs(row.violation(members_[i].from)));
  }
  return change < 0;
}

double Substep::breach() const {
  double most = 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *system_.rows[i];
    if (row.keeps_gap() && takes_part(i)) {
      const double broken = std::abs(row.violation()) - std::abs(row.violation(members_[i].from));
      if (!(broken <= most)) most = broken;
    }
  }
  return most;
}

}  // namespace ropelab::engine
