// A step follows a hard jerk or a fast tumble only roughly, and may then end with energy that nothing
// supplied. Each mechanism keeps an account of that, and gives it back.
#include "mechanics/mechanism.hpp"

namespace ropelab::engine {
namespace {

// Smooth motion has a ripple that evens out by itself. Trimming that would damp a pendulum.
constexpr double ripple_metres = 1e-4;  // Times the load.
constexpr double ripple_share = 0.002;  // Of the kinetic energy.
constexpr double mending_leverage = 2;  // Mending a gap may lift a load by more than the gap.

// A motor or a hand can. Friction and brakes only take.
bool can_supply(const Row& row) {
  return row.law == Row::Law::yield || (row.law == Row::Law::drive && row.speed != 0);
}

}  // namespace

// Height cannot be repaid by slowing down. Only a move with a jerk or a sharp curve in it can gain any.
bool Mechanism::climbs_too_high() const {
  if (std::ranges::none_of(shares_, [](const Share& share) { return share.caution > 0; })) return false;
  double free_lift = ripple_metres;
  for (const Member& member : members_) free_lift += mending_leverage * std::abs(member.mended);
  double spare = 0;
  for (const Freedom* freedom : freedoms_) {
    const double force = freedom->start_force + freedom->mass * freedom->fall;
    spare += freedom->mass * freedom->velocity * freedom->velocity / 2 +
             force * (freedom->position - freedom->start) + free_lift * std::abs(force) / freedom->reach;
  }
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Solver::Equation& equation = solver_.equations[i];
    // The impulse is that of half a step.
    if (can_supply(*members_[i].row)) spare += std::max(0.0, 2 * equation.impulse * solver_.rate(equation));
  }
  return spare < 0;
}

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
    // Inertia that is lent to a real part is no store: it would give back, as a gain, what had seemed lost.
    const bool ideal = freedom.mass == 0;
    const double own = (mass + (ideal ? shares_[i].lent : 0)) * after * after / 2;
    gain += freedom.gain + own - (mass + (ideal ? freedom.lent : 0)) * before * before / 2 - weight * moved;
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
    const Row& row = *members_[i].row;
    if (row.law != Row::Law::drive && row.law != Row::Law::yield) continue;
    const double work =
        std::max(equation.impulse * members_[i].start_rate, equation.impulse * solver_.rate(equation));
    gain -= can_supply(row) ? work : std::min(work, 0.0);
  }

  // A loss earns no credit, and what the motion cannot pay is forgiven.
  const double kept = std::max(0.0, std::min(gain, ripple)) / static_cast<double>(freedoms_.size());
  for (Freedom* freedom : freedoms_) freedom->gain = kept;
  return gain > ripple && kinetic > 0 ? std::sqrt(std::max(0.0, 1 - (gain - ripple) / kinetic)) : 1;
}

}  // namespace ropelab::engine
