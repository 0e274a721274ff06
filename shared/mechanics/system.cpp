#include "mechanics/system.hpp"

namespace ropelab::engine {
namespace {

constexpr double least_heft = 0.001;  // In kilograms, for a mechanism of ideal parts alone.
// Relative to the heft.
constexpr double most_rigid_weight = 1e6;
constexpr double most_ideal_mass = 1e-7;
constexpr double least_ideal_mass = 1e-10;
constexpr double impulse_tolerance = 5e-10;
constexpr double most_heft_from_rows = 1000;
// Of a rigid weight to an ideal mass. Beyond it, rounding leaves an ideal part any mass at all.
constexpr double widest_ratio = 1e15;
constexpr double chain_heft = 10;  // In its own masses. Each link bears many beads, and would creep.
constexpr double deferring_share = 1e-2;

}  // namespace

void System::number() {
  heft = least_heft;
  lightest = HUGE_VAL;
  double heaviest = 0;
  for (std::size_t i = 0; i < freedoms.size(); ++i) {
    Freedom& freedom = *freedoms[i];
    freedom.index = static_cast<int>(i);
    const double mass = freedom.mass / (freedom.reach * freedom.reach);
    if (mass > 0) lightest = std::min(lightest, mass);
    heaviest = std::max(heaviest, mass);
    heft = std::max({heft, mass, std::abs(freedom.force) / freedom.reach / 100});
  }
  // Rows that strain against each other push the harder the more rigid they are, which must not feed itself.
  double strongest = 0;
  double chains = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = *rows[i];
    rows[i]->index = static_cast<int>(i);
    if (row.ripple() && row.bodies[0] != nullptr && row.bodies[0]->piece == row.bodies[1]->piece)
      chains += row.bodies[0]->x.mass;
    if (row.keeps_gap() || row.pressed_by[0] != nullptr) {
      strongest = std::max(strongest, std::abs(row.force));
    } else {
      heft = std::max(heft, std::abs(row.force) / 100);
    }
  }
  has_chain = chains > 0;
  heft = std::max(heft, chain_heft * chains);
  straining = std::clamp(strongest / 100 / heft, 1.0, most_heft_from_rows);
  heft *= straining;
  if (heaviest == 0) lightest = heaviest = heft;
  // An ideal part must also be light beside the lightest real one.
  ideal_mass_ = heft * std::max(least_ideal_mass,
                                std::min(1e-5 * lightest / heaviest, most_ideal_mass * heaviest / heft));
  rigid_weight_ = std::min(most_rigid_weight * heft, widest_ratio * ideal_mass_);

  solver.unknowns.resize(freedoms.size());
  solver.equations.resize(rows.size());
  start_rates.resize(rows.size());
}

void System::measure() {
  for (Constraint* constraint : constraints) {
    constraint->elapsed = elapsed;
    constraint->measure();
  }
}

Solver::Equation& System::write(std::size_t index, const Row::Line& line) {
  const Row& row = *rows[index];
  Solver::Equation& equation = solver.equations[index];
  row.for_terms(line, terms_into(equation));
  equation.weight = row.defers ? deferring_share * rigid_weight_ : rigid_weight_;
  equation.target = equation.base = 0;
  equation.lower = row.law == Row::Law::stop ? 0 : -HUGE_VAL;
  equation.upper = HUGE_VAL;
  for (std::size_t i = 0; i < 2; ++i)
    equation.pressed_by[i] = row.pressed_by[i] != nullptr ? row.pressed_by[i]->index : -1;
  return equation;
}

void System::solve() {
  grips_.clear();
  for (const double rate : start_rates)
    grips_.push_back(std::abs(rate) < still_rate ? Grip::sticking : Grip::sliding);
  for (Solver::Equation& equation : solver.equations) {
    if (std::isinf(equation.lower)) equation.state = Row::State::between;
  }
  for (int round = 0; round < 4 && !solver.spent(); ++round) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      solver.equations[i].friction =
          grips_[i] == Grip::sticking ? rows[i]->static_friction : rows[i]->kinetic_friction;
    }
    solver.solve(impulse_tolerance * heft);

    bool changed = false;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows[i]->static_friction == rows[i]->kinetic_friction) continue;
      const double rate = solver.rate(solver.equations[i]);
      if (std::abs(rate) < still_rate || solver.equations[i].impulse == 0) continue;
      const Grip before = grips_[i];
      if (before == Grip::sticking) grips_[i] = Grip::broken_away;
      if (before == Grip::sliding && rate * start_rates[i] < 0) grips_[i] = Grip::sticking;
      changed = changed || grips_[i] != before;
    }
    if (!changed) return;
  }
}

}  // namespace ropelab::engine
