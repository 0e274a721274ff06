// A step follows a hard jerk or a fast tumble only roughly, and may then end with energy that nothing
// supplied. Each mechanism keeps an account of that, and gives it back.
#include "mechanics/mechanism.hpp"

namespace ropelab::engine {
namespace {

// Smooth motion has a ripple that evens out by itself. Trimming that would damp a pendulum.
constexpr double ripple_metres = 1e-4;  // Times the load.
constexpr double ripple_share = 0.002;  // Of the kinetic energy.

}  // namespace

// Where work can be reckoned in two ways, the mechanism gets the benefit of the doubt.
double Mechanism::share_of_speed_earned() {
  double gain = 0;
  double kinetic = 0;
  double ripple = 0;
  double ideal_work_by_way = 0;
  double ideal_work_by_speed = 0;
  for (std::size_t i = 0; i < freedoms_.size(); ++i) {
    const Freedom& freedom = *freedoms_[i];
    const double before = freedom.velocity;
    const double after = solver_.unknowns[i].velocity;
    const double moved = freedom.position - freedom.start;
    const double force = (freedom.start_force + freedom.force) / 2;
    const double mass = shares_[i].mass;
    const double weight = mass * freedom.fall;
    const double own = (mass + shares_[i].lent) * after * after / 2;
    gain += freedom.gain + own - (mass + freedom.lent) * before * before / 2 - weight * moved;
    kinetic += own;
    ripple += ripple_share * own + ripple_metres * (std::abs(weight) + std::abs(force) / freedom.reach);
    if (freedom.mass > 0) {
      gain -= force * moved;
      // What the scheme keeps constant differs from the energy by this much.
      const double kick = step_seconds / 2 * (freedom.force + weight);
      ripple += kick * kick / 2 / (mass + shares_[i].lent);
    } else {
      ideal_work_by_way += force * moved;
      ideal_work_by_speed += force * step_seconds * (before + after) / 2;
    }
  }
  gain -= std::max(ideal_work_by_way, ideal_work_by_speed);
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Solver::Equation& equation = solver_.equations[i];
    const Row::Law law = members_[i].row->law;
    if (law != Row::Law::drive && law != Row::Law::yield) continue;
    gain -= std::max(equation.impulse * members_[i].start_rate, equation.impulse * solver_.rate(equation));
  }

  // A loss earns no credit, and what the motion cannot pay is forgiven.
  const double kept = std::max(0.0, std::min(gain, ripple)) / static_cast<double>(freedoms_.size());
  for (Freedom* freedom : freedoms_) freedom->gain = kept;
  return gain > ripple && kinetic > 0 ? std::sqrt(std::max(0.0, 1 - (gain - ripple) / kinetic)) : 1;
}

}  // namespace ropelab::engine
