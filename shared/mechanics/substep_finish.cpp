// After a sub-step's move: the velocities at its end, the rows' forces, and the ledger.
#include <span>

#include "mechanics/substep.hpp"

namespace ropelab::engine {
namespace {

using Law = Row::Law;
using State = Row::State;

constexpr double agreeing_rate = 1e-9;
constexpr double unreturned_share = 1e-3;
constexpr double least_snap = 1e-9;  // Joules for each kilogram of the lightest part.

}  // namespace

// Whether the move brought a row to its gap or its speed, or a hand is at work.
bool Substep::arrives() const {
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *system_.rows[i];
    const Member& member = members_[i];
    if (!is_felt(member.impulse) || row.law == Law::spring || is_gentle_damper(row)) continue;
    if (row.law == Law::yield || (row.law == Law::stop && member.from.gap > closed_gap)) return true;
    const double excess = system_.start_rates[i] + member.from.drift - row.speed;
    if (member.state == State::between && std::abs(excess) > 10 * still_rate) return true;
  }
  return false;
}

// The midpoint rule is the more exact, but it rings if a damper is strong for its mass.
bool Substep::is_gentle_damper(const Row& row) const {
  return row.law == Law::yield && !row.supplies &&
         row.damping * h_ < std::max(row.own_mass(), system_.lightest);
}

// An ideal part has no momentum to go by. It keeps to its trend, unless that is a single leap.
void Substep::coast() {
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Freedom& freedom = *system_.freedoms[i];
    Share& share = shares_[i];
    Solver::Unknown& unknown = system_.solver.unknowns[i];
    share.mean = unknown.velocity;
    share.coasting = share.lead + (share.mean - share.lead) / theta();
    if (freedom.mass > 0) {
      unknown.velocity = share.coasting;
    } else if (scheme_ == Scheme::keeping) {
      unknown.velocity =
          share.mean + (share.mean - freedom.trend) * h_ / (h_ + std::max(freedom.trend_seconds, h_ / 4));
    } else {
      unknown.velocity = lesser(share.mean, freedom.trend);
    }
    if (freedom.mass == 0) unknown.velocity = freedom.tamed(unknown.velocity);
    share.guess = unknown.velocity;
    unknown.mass = system_.mass_of(freedom) + (freedom.mass > 0 || smooth_ ? 0 : h_ * std::abs(share.brace));
    unknown.momentum = unknown.mass * unknown.velocity - (freedom.mass > 0 ? 0 : share.carried);
  }
  // In a jerk, an ideal part that is a hair out of line would dart aside, and let its load bounce.
  std::vector<Solver::Equation>& equations = system_.solver.equations;
  const auto needless = [&](const Solver::Equation& sway) {
    return smooth_ || std::ranges::all_of(std::span(sway.unknowns).first(sway.count),
                                          [&](std::size_t i) { return system_.freedoms[i]->mass > 0; });
  };
  const auto sways = equations.begin() + std::ssize(members_);
  equations.erase(std::remove_if(sways, equations.end(), needless), equations.end());
  for (std::size_t i = members_.size(); i < equations.size(); ++i) {
    equations[i].target = system_.solver.rate(equations[i]);
    equations[i].impulse = 0;
  }
}

// The unknown impulses are those of the whole sub-step. Returns whether any law is broken as it is.
bool Substep::write_end_laws() {
  Solver& solver = system_.solver;
  bool broken = false;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *system_.rows[i];
    const Member& member = members_[i];
    Solver::Equation& equation = system_.write(i, row.line);
    const double given = equation.impulse = equation.base = member.carry + member.impulse;
    for (std::size_t j = 0; j < equation.count; ++j)
      solver.unknowns[equation.unknowns[j]].momentum -= equation.coefficients[j] * given;

    const bool open = row.law == Law::stop && member.impulse <= 0 && row.line.gap > gap_tolerance;
    equation.target = -row.line.drift;
    if (member.watched || (open && !row.ratchets) || is_gentle_damper(row) || row.law == Law::spring) {
      fix_impulse(equation, row.law == Law::stop ? 0 : given);
      broken = broken || equation.impulse != given;
      continue;
    }
    if (!row.keeps_gap()) {
      equation.upper = row.limit * h_;
      equation.lower = row.one_sided ? 0 : -equation.upper;
      equation.target = row.speed;
    }
    if (row.law == Law::yield) {
      equation.weight = row.damping * h_;
      equation.base = -row.stiffness * row.line.gap * h_;
      broken = true;
    }
    const double excess = solver.rate(equation) - equation.target;
    const bool may_fall = equation.state != State::at_lower;
    const bool may_rise = equation.state != State::at_upper;
    broken = broken || (excess > agreeing_rate && may_fall) || (excess < -agreeing_rate && may_rise);
  }
  return broken;
}

// Ripples that are too short to be followed take more from a chain than a carry gives back. That is heat.
double Substep::most_unreturned() const {
  if (!system_.has_chain) return HUGE_VAL;
  double kinetic = 0;
  for (const Freedom* freedom : system_.freedoms)
    kinetic += freedom->mass * freedom->velocity * freedom->velocity / 2;
  return unreturned_share * kinetic;
}

// Each impulse does work at the mean of the rates before and after it.
Ledger Substep::book(bool& snapped) {
  const Solver& solver = system_.solver;
  Ledger ledger;
  const auto late_velocity = [&](std::size_t i) {
    return (shares_[i].coasting + solver.unknowns[i].velocity) / 2;
  };
  const auto late_rate = [&](const Solver::Equation& equation) {
    double sum = 0;
    for (std::size_t j = 0; j < equation.count; ++j)
      sum += equation.coefficients[j] * late_velocity(equation.unknowns[j]);
    return sum;
  };
  double rigid_work = 0;
  double corrections_work = 0;
  for (std::size_t i = members_.size(); i < solver.equations.size(); ++i)
    rigid_work += solver.equations[i].impulse * late_rate(solver.equations[i]);
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Solver::Unknown& unknown = solver.unknowns[i];
    if (system_.freedoms[i]->mass == 0)
      rigid_work -= unknown.mass * (unknown.velocity - shares_[i].guess) * late_velocity(i);
  }
  for (std::size_t i = 0; i < members_.size(); ++i) {
    Row& row = *system_.rows[i];
    const Member& member = members_[i];
    const Solver::Equation& equation = solver.equations[i];
    const double late = equation.impulse - member.carry - member.impulse;
    double work = member.impulse * member.rate + late * late_rate(equation);
    if (member.carry != 0) {
      row.for_terms(member.from, [&](const Freedom& freedom, double coefficient) {
        work += member.carry * coefficient * (freedom.velocity + shares_[freedom.index].lead) / 2;
      });
    }
    row.work += work;
    if (row.supplies) {
      ledger.work += work;
    } else if (row.keeps_gap()) {
      rigid_work += work;
      corrections_work += work - member.impulse * member.rate;
      const bool closing = member.from.gap > closed_gap || system_.start_rates[i] < -still_rate;
      snapped = snapped || (row.law == Law::stop && closing && equation.impulse > 0);
    } else if (row.law != Law::spring) {
      ledger.heat -= work;
    } else if (scheme_ == Scheme::damping || row.damping > 0) {
      ledger.heat -= work + row.stored() - row.stored(member.from);
    }
  }
  snapped = snapped && rigid_work < -least_snap * system_.lightest;
  // In smooth motion rigid rows do no work. Any that they seem to do is an error, which the ledger must show.
  double unreturned = 0;
  for (Freedom* freedom : system_.freedoms) unreturned += std::exchange(freedom->unreturned, 0);
  if (smooth_ && !rough_) {
    unreturned -= corrections_work;
    const double lost = std::max(0.0, unreturned - most_unreturned());
    system_.freedoms.front()->unreturned = unreturned - lost;
    ledger.heat += lost;
  } else {
    ledger.heat += unreturned - rigid_work;
  }
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Freedom& freedom = *system_.freedoms[i];
    const Share& share = shares_[i];
    ledger.heat -= freedom.force * h_ * share.mean;
    if (scheme_ != Scheme::damping) continue;
    // What an ideal part's trace of mass takes is in no reading.
    const double gain = share.mean - share.lead;
    ledger.heat += freedom.mass > 0
                       ? freedom.mass * gain * gain / 2
                       : (share.mass * share.mean - share.momentum + freedom.force * h_) * share.mean;
  }
  return ledger;
}

// Its work is that of lifting the parts and straining their springs.
Ledger Substep::finish_mending() {
  Ledger ledger;
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Freedom& freedom = *system_.freedoms[i];
    ledger.work -= freedom.mass * freedom.fall * (freedom.position - shares_[i].from);
  }
  for (std::size_t i = 0; i < members_.size(); ++i) {
    Row& row = *system_.rows[i];
    ledger.work += row.stored() - row.stored(members_[i].from);
    row.forget();
  }
  return ledger;
}

Ledger Substep::finish(bool resolved) {
  if (scheme_ == Scheme::mending) return finish_mending();
  Solver& solver = system_.solver;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Solver::Equation& equation = solver.equations[i];
    members_[i].impulse = equation.impulse;
    members_[i].rate = solver.rate(equation);
    members_[i].state = equation.state;
  }
  smooth_ = scheme_ == Scheme::keeping && !arrives();
  coast();
  solver.allow(shares_.size());
  if (write_end_laws()) {
    system_.solve();
  } else {
    for (std::size_t i = 0; i < members_.size(); ++i)
      solver.equations[i].impulse = members_[i].carry + members_[i].impulse;
  }

  rough_ = !resolved;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Solver::Equation& equation = solver.equations[i];
    const bool acts = equation.weight > 0 && (is_felt(equation.impulse) || is_felt(members_[i].impulse));
    smooth_ = smooth_ && (!acts || equation.state == members_[i].state);
    // Friction would feed a carry on itself.
    rough_ = rough_ || (acts && equation.pressed_by[0] >= 0 && equation.state != State::between);
  }
  bool snapped = false;
  const Ledger ledger = book(snapped);

  for (std::size_t i = 0; i < members_.size(); ++i) {
    Row& row = *system_.rows[i];
    const Member& member = members_[i];
    const Solver::Equation& equation = solver.equations[i];
    const double mean = equation.impulse / h_;
    if (!smooth_ || !row.smooth || row.state != equation.state) row.forces = {};
    if (row.one_sided) {
      const double push = -row.stiffness * row.line.gap - row.damping * solver.rate(equation);
      row.force = row.line.gap < 0 ? std::max(push, 0.0) : 0;
    } else if (snapped && (row.keeps_gap() || row.pressed_by[0] != nullptr)) {
      row.force = lesser(row.force, mean);
      row.jolt += (mean - row.force) * h_;
    } else {
      // Carried on to the sub-step's end, so that forces and places belong to one instant.
      row.force = std::clamp(row.forces.add(mean, h_), row.law == Law::stop ? 0 : -HUGE_VAL, HUGE_VAL);
    }
    row.trend = member.rate;
    row.carry = smooth_ && !rough_ ? member.carry - (equation.impulse - member.impulse) / 2 : 0;
    row.smooth = smooth_;
    row.state = equation.state;
  }
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    Freedom& freedom = *system_.freedoms[i];
    const double velocity = solver.unknowns[i].velocity;
    freedom.acceleration = smooth_ ? (velocity - freedom.velocity) / h_ : 0;
    freedom.velocity = velocity;
    freedom.trend = shares_[i].mean;
    freedom.trend_seconds = h_;
  }
  return ledger;
}

}  // namespace ropelab::engine
