#include "mechanics/mechanism.hpp"

namespace ropelab::engine {
namespace {

using Law = Row::Law;
using State = Row::State;

constexpr double h = step_seconds;

// Relative to the mechanism's heaviest part.
constexpr double most_rigid_weight = 1e6;
constexpr double most_ideal_mass = 1e-7;
constexpr double least_ideal_mass = 1e-10;
constexpr double impulse_tolerance = 5e-10;
constexpr double most_heft_from_rows = 1000;
// Of a rigid weight to an ideal mass. Beyond it, rounding leaves an ideal part any mass at all.
constexpr double widest_ratio = 1e15;

constexpr double ideal_drag = 3;         // Per second. A part with no mass does not coast.
constexpr double ideal_spurt = 20;       // Metres a second.
constexpr double ideal_lent_kept = 0.8;  // From one step to the next.
constexpr double gap_tolerance = 1e-9;
constexpr double closed_gap = 1e-7;
constexpr double most_breach = 1e-4;
constexpr double most_kick = 24;  // Metres a second, from rows that curve sharply.
constexpr double sharp_curve = 1e-3;
constexpr double sharp_share = 0.08;  // Of the way moved; on a circle, half the angle.
constexpr double still_rate = 1e-5;
constexpr double least_bounce = 0.005;
constexpr double least_rein = 1e-3;  // Of the heaviest part's mass.
constexpr int most_reins = 3;

double stride_of(const Freedom& freedom) { return std::min(freedom.stride, freedom.crank); }

// The velocity after some time with nothing but gravity.
double coasted(const Freedom& freedom, double seconds) {
  if (freedom.mass > 0) return freedom.velocity + freedom.fall * seconds;
  const double most = stride_of(freedom) / h;
  return (1 - ideal_drag * seconds) * std::clamp(freedom.velocity, -most, most) + freedom.fall * seconds;
}

// With none lent, an ideal part dodges its load. It then feels no force, and so would never be lent any.
double lent_to(const Freedom& freedom) {
  const double kept = freedom.mass > 0 ? 0 : ideal_lent_kept * freedom.lent;
  return std::max(mass_to_lend(freedom.stiffness, freedom.mass), kept);
}

double mean_velocity(const Freedom& freedom) { return (freedom.position - freedom.start) / h; }

// A violated gap closes over a few steps, so that nothing jumps.
double excuse(double gap) {
  const double mended = std::clamp(0.3 * std::abs(gap), 0.002, 0.01);
  return gap - std::clamp(gap, -mended, mended);
}

// Newton's law, from the speed that the bodies have when they meet within the step.
double rebound_of(const Row& row) {
  const double closing = -row.rate();
  const double gain = closing + row.rate(&Freedom::trend);
  if (row.restitution == 0 || closing < least_bounce + 2 * std::max(gain, 0.0)) return 0;
  return row.restitution * std::sqrt(std::max(0.0, closing * closing + 2 * gain / h * row.gap));
}

// Lent mass moves with the trend. Any that is new starts from rest, or it would bring energy with it.
double share_in_motion(double lent, double lent_before) {
  return lent > lent_before ? lent_before / lent : 1;
}

// By the furthest of its freedoms that have mass.
double way_moved(const Row& row) {
  double furthest = 0;
  for (const Term& term : row.terms()) {
    const Freedom& freedom = *term.freedom;
    if (freedom.mass > 0)
      furthest = std::max(furthest, freedom.reach * std::abs(freedom.position - freedom.start));
  }
  return furthest;
}

// These follow the trapezoid rule, which is the more exact, but rings if a damper is strong for its mass.
bool is_gentle_damper(const Row& row) {
  return row.law == Law::yield && row.stiffness == 0 && row.damping * h < row.own_mass();
}

bool keeps_gap(const Row& row) { return row.law == Law::hold || row.law == Law::stop; }
double violation_of(const Row& row) { return row.law == Law::stop ? std::min(row.gap, 0.0) : row.gap; }

}  // namespace

void Mechanism::move_alone(Freedom& freedom) {
  const double pushed = freedom.mass > 0 ? freedom.force * h / 2 / freedom.mass : 0;
  freedom.position = freedom.start + h * (coasted(freedom, h / 2) + pushed);
}

void Mechanism::finish_alone(Freedom& freedom) {
  const double pushed = freedom.mass > 0 ? (freedom.start_force + freedom.force) * h / 2 / freedom.mass : 0;
  freedom.velocity = coasted(freedom, h) + pushed;
  freedom.lent = freedom.gain = 0;
}

void Mechanism::clear() {
  freedoms_.clear();
  members_.clear();
}

void Mechanism::add(Freedom& freedom) {
  freedom.index = static_cast<int>(freedoms_.size());
  freedoms_.push_back(&freedom);
}

void Mechanism::add(Row& row) {
  row.index = static_cast<int>(members_.size());
  members_.push_back({.row = &row});
}

// A large force counts like the mass that would weigh as much.
void Mechanism::weigh() {
  heft_ = 0.001;
  double lightest = HUGE_VAL;
  double heaviest = 0;
  for (const Freedom* freedom : freedoms_) {
    const double mass = freedom->mass / (freedom->reach * freedom->reach);
    if (mass > 0) lightest = std::min(lightest, mass);
    heaviest = std::max(heaviest, mass);
    heft_ = std::max({heft_, mass, std::abs(freedom->force) / freedom->reach / 100});
  }
  // Rows that strain against each other push the harder the more rigid they are, which must not feed itself.
  double strongest = 0;
  for (const Member& member : members_) strongest = std::max(strongest, std::abs(member.row->force));
  heft_ = std::clamp(strongest / 100, heft_, most_heft_from_rows * heft_);
  // An ideal part must also be light beside the lightest real one.
  ideal_mass_ = heft_ * std::clamp(1e-5 * lightest / heaviest, least_ideal_mass, most_ideal_mass);
  rigid_weight_ = std::min(most_rigid_weight * heft_, widest_ratio * ideal_mass_);
}

// A row that acted exactly at a body's centre can gain that body's angle as they part. The angle is then in
// another mechanism, and waits for the next step.
void Mechanism::copy_terms(const Row& row, Solver::Equation& equation) const {
  equation.count = 0;
  for (const Term& term : row.terms()) {
    const auto index = static_cast<std::size_t>(term.freedom->index);
    if (index >= freedoms_.size() || freedoms_[index] != term.freedom) continue;
    equation.unknowns[equation.count] = index;
    equation.coefficients[equation.count++] = term.coefficient;
  }
}

// The parts of an equation that both stages share, for an impulse that acts over `seconds`.
void Mechanism::set_law(std::size_t index, double seconds) {
  const Row& row = *members_[index].row;
  Solver::Equation& equation = solver_.equations[index];
  copy_terms(row, equation);
  equation.weight = row.law == Law::inertia ? mass_to_lend(row.stiffness, row.own_mass()) : rigid_weight_;
  equation.target = row.speed;
  // Starting from the last impulse, a brake or a block at rest does not creep.
  equation.base = row.law == Law::drive ? row.force * seconds : 0;
  equation.upper = row.limit * seconds;
  equation.lower = row.law == Law::stop ? 0 : -equation.upper;
  for (std::size_t i = 0; i < 2; ++i) {
    equation.pressed_by[i] = row.pressed_by[i] != nullptr ? row.pressed_by[i]->index : -1;
  }
}

void Mechanism::move() {
  weigh();
  solver_.unknowns.clear();
  shares_.clear();
  rounds_ = 0;
  solver_.allow(freedoms_.size());
  for (const Freedom* freedom : freedoms_) {
    const double mass = std::max(freedom->mass, ideal_mass_ * freedom->reach * freedom->reach);
    const double lent = lent_to(*freedom);
    const double momentum = mass * coasted(*freedom, h / 2) + freedom->force * h / 2 +
                            (lent * freedom->velocity + std::min(lent, freedom->lent) * freedom->trend) / 2;
    shares_.push_back({mass, lent, momentum, 0, coasted(*freedom, h / 2)});
    solver_.unknowns.push_back({mass + lent, momentum, freedom->velocity});
  }

  solver_.equations.resize(members_.size());
  for (std::size_t i = 0; i < members_.size(); ++i) {
    Member& member = members_[i];
    const Row& row = *member.row;
    Solver::Equation& equation = solver_.equations[i];
    set_law(i, h / 2);
    equation.state = std::isinf(equation.lower) ? State::between : row.state;
    equation.impulse = row.force * h / 2;
    member.start_rate = row.rate();
    member.grip = std::abs(member.start_rate) < still_rate ? Grip::sticking : Grip::sliding;
    if (keeps_gap(row)) {
      member.excused = excuse(violation_of(row));
      member.mended = violation_of(row) - member.excused;
      member.rebound = rebound_of(row);
      equation.target = (member.excused - row.gap) / h;
      equation.weight *= row.firmness;
    } else if (is_gentle_damper(row)) {
      equation.weight = 0;
      equation.base = -row.damping * member.start_rate * h / 2;
    } else if (row.law == Law::yield) {
      const double resistance = row.stiffness * h + row.damping;
      equation.weight = resistance * h / 2;
      equation.target = (row.damping * row.speed - row.stiffness * row.gap) / resistance;
    } else if (row.law == Law::inertia) {
      equation.target =
          (member.start_rate + share_in_motion(equation.weight, row.lent) * row.rate(&Freedom::trend)) / 2;
    }
  }
  solve_and_move();
}

bool Mechanism::correct() {
  bool needed = false;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *members_[i].row;
    if (!keeps_gap(row)) continue;
    Solver::Equation& equation = solver_.equations[i];
    const double error = row.gap - members_[i].excused;
    const double curve = error - h * (solver_.rate(equation) - equation.target);
    const bool matters = equation.state == State::between || error < 0;
    needed = needed || (matters && std::abs(curve) > gap_tolerance);
    // Pushing along the starting direction conserves energy, but cannot reach round a sharp curve.
    const bool converging =
        std::abs(curve) <
        (rounds_ == 0 ? std::max(sharp_curve, sharp_share * way_moved(row)) : members_[i].curve / 4);
    if (matters && !converging && std::abs(curve) > closed_gap) follow_curve(row, equation);
    members_[i].curve = std::abs(curve);
    equation.target = solver_.rate(equation) - error / h;
  }
  if (!needed || solver_.spent()) return false;
  ++rounds_;
  for (std::size_t i = 0; i < freedoms_.size(); ++i) {
    Solver::Unknown& unknown = solver_.unknowns[i];
    Share& share = shares_[i];
    unknown.mass = share.mass + share.lent + share.caution;
    unknown.momentum = share.momentum + share.caution * unknown.velocity;
    share.last_try = unknown.velocity;
  }
  solve_and_move();
  return true;
}

// Rows are nearly straight over a short way. So a step that found no answer loses a little time, where it
// would otherwise fling a part and stretch a rope.
bool Mechanism::back_off() {
  double allowed = most_breach;
  // Mending one row may push another that is in its way.
  for (const Member& member : members_) allowed += std::abs(member.mended);
  const auto broken = [&](const Member& member) {
    return keeps_gap(*member.row) &&
           std::abs(violation_of(*member.row)) > std::abs(member.excused + member.mended) + allowed;
  };
  // Rows that curve sharply may also hold again far away, beyond things that are not rows of this step.
  const auto flung = [&](const Freedom* freedom) {
    const Share& share = shares_[freedom->index];
    const double free_speed = std::abs(share.momentum) / (share.mass + share.lent);
    return freedom->mass > 0 && share.caution > 0 &&
           freedom->reach * (std::abs(mean_velocity(*freedom)) - free_speed) > most_kick;
  };
  if (std::ranges::none_of(members_, broken) && std::ranges::none_of(freedoms_, flung) && !climbs_too_high())
    return false;
  for (Freedom* freedom : freedoms_) freedom->position = (freedom->start + freedom->position) / 2;
  return true;
}

// Takes the row's direction at the trial positions. The freedoms for which it changed are made to move
// less next time, or a light one would overshoot for ever.
void Mechanism::follow_curve(const Row& row, Solver::Equation& equation) {
  const Solver::Equation old = equation;
  copy_terms(row, equation);
  if (old.count != equation.count) return;
  double moved = 1e-9;
  for (std::size_t j = 0; j < equation.count; ++j) {
    const std::size_t i = equation.unknowns[j];
    if (equation.coefficients[j] == old.coefficients[j]) continue;
    moved =
        std::max(moved, std::abs(solver_.unknowns[i].velocity - shares_[i].last_try) * freedoms_[i]->reach);
  }
  for (std::size_t j = 0; j < equation.count; ++j) {
    const std::size_t i = equation.unknowns[j];
    const double turned = std::abs(equation.coefficients[j] - old.coefficients[j]) * freedoms_[i]->reach;
    shares_[i].caution += (1 + rounds_) * std::abs(equation.impulse) * turned / moved;
  }
}

void Mechanism::finish() {
  solver_.allow(freedoms_.size());
  for (std::size_t i = 0; i < freedoms_.size(); ++i) {
    Freedom& freedom = *freedoms_[i];
    Solver::Unknown& unknown = solver_.unknowns[i];
    const Share& share = shares_[i];
    unknown.mass = share.mass + share.lent;
    unknown.momentum = share.mass * coasted(freedom, h) + (freedom.start_force + freedom.force) * h / 2 +
                       std::min(share.lent, freedom.lent) * freedom.trend;
  }
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Member& member = members_[i];
    const Row& row = *member.row;
    Solver::Equation& equation = solver_.equations[i];
    // The steady part of the first stage's impulse acted along the row as it was then.
    const double steady = std::abs(row.force) * h;
    const double carried = row.law == Law::inertia ? 0 : std::clamp(equation.impulse, -steady, steady);
    const auto carry = [&](double impulse) {
      for (std::size_t j = 0; j < equation.count; ++j) {
        solver_.unknowns[equation.unknowns[j]].momentum += equation.coefficients[j] * impulse;
      }
    };
    carry(carried);
    set_law(i, h);
    carry(-carried);
    equation.impulse *= 2;

    if (row.law == Law::stop) {
      equation.target = member.rebound;
      if (equation.state != State::between && row.gap > closed_gap) equation.weight = equation.upper = 0;
    } else if (row.law == Law::yield) {
      const bool gentle = is_gentle_damper(row);
      equation.weight = row.damping * (gentle ? h / 2 : h);
      equation.target = gentle ? -member.start_rate : row.speed - row.stiffness * row.gap / row.damping;
    } else if (row.law == Law::inertia) {
      equation.target = share_in_motion(equation.weight, row.lent) * row.rate(&Freedom::trend);
      member.row->lent = equation.weight;
    }
  }
  solve();
  const double earned = share_of_speed_earned();
  for (std::size_t i = 0; i < freedoms_.size(); ++i) {
    freedoms_[i]->velocity = earned * solver_.unknowns[i].velocity;
    freedoms_[i]->lent = shares_[i].lent;
  }
  curb_ideal_parts();
  // An unfinished answer has wild impulses, which must not become the next step's first guess.
  double most_force = HUGE_VAL;
  if (solver_.spent()) {
    most_force = 0;
    for (const Freedom* freedom : freedoms_) most_force += freedom->mass * std::abs(freedom->fall);
  }
  for (std::size_t i = 0; i < members_.size(); ++i) {
    members_[i].row->force = std::clamp(solver_.equations[i].impulse / h, -most_force, most_force);
    members_[i].row->state = solver_.equations[i].state;
  }
}

// An ideal part can end a step at any speed, since that costs no energy. Inertia that is lent to it in the
// next step would make that speed real. All are curbed alike, so that they still move as their rows allow.
void Mechanism::curb_ideal_parts() {
  double share = 1;
  for (const Freedom* freedom : freedoms_) {
    const double mean = mean_velocity(*freedom);
    const double spurt = ideal_spurt / freedom->reach;
    if (freedom->mass == 0 && std::abs(freedom->velocity) > std::abs(mean) + spurt)
      share = std::min(share, spurt / std::abs(freedom->velocity - mean));
  }
  if (share == 1) return;
  for (Freedom* freedom : freedoms_) {
    if (freedom->mass == 0) freedom->velocity = std::lerp(mean_velocity(*freedom), freedom->velocity, share);
  }
}

// Static friction holds until it is overcome, and gets its chance again when a slide turns round.
void Mechanism::solve() {
  for (int round = 0; round < 4 && !solver_.spent(); ++round) {
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Row& row = *members_[i].row;
      solver_.equations[i].friction =
          members_[i].grip == Grip::sticking ? row.static_friction : row.kinetic_friction;
    }
    solver_.solve(impulse_tolerance * heft_);

    bool changed = false;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      Member& member = members_[i];
      if (member.row->static_friction == member.row->kinetic_friction) continue;
      const double rate = solver_.rate(solver_.equations[i]);
      if (std::abs(rate) < still_rate || solver_.equations[i].impulse == 0) continue;
      const Grip before = member.grip;
      if (before == Grip::sticking) member.grip = Grip::broken_away;
      if (before == Grip::sliding && rate * member.start_rate < 0) member.grip = Grip::sticking;
      changed = changed || member.grip != before;
    }
    if (!changed) return;
  }
}

// A jerk can fling a light part far past where its rows hold. Such a part is held back, by as much mass as
// the jerk would need to keep it steady. Returns whether there was one.
bool Mechanism::rein_in() {
  bool flung = false;
  for (std::size_t i = 0; i < freedoms_.size(); ++i) {
    Solver::Unknown& unknown = solver_.unknowns[i];
    Share& share = shares_[i];
    const Freedom& freedom = *freedoms_[i];
    const double strides = std::abs(unknown.velocity - share.last_try) * h / stride_of(freedom);
    if (strides <= 1) continue;
    const double added = 2 * strides * unknown.mass + least_rein * heft_ * freedom.reach * freedom.reach;
    share.caution += added;
    unknown.mass += added;
    unknown.momentum += added * share.last_try;
    flung = true;
  }
  return flung;
}

void Mechanism::solve_and_move() {
  solve();
  for (int round = 0; round < most_reins && rein_in(); ++round) solve();
  for (std::size_t i = 0; i < freedoms_.size(); ++i) {
    freedoms_[i]->position = freedoms_[i]->start + h * solver_.unknowns[i].velocity;
  }
}

}  // namespace ropelab::engine
