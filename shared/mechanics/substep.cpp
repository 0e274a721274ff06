// A sub-step's move. How good it was is in substep_pace.cpp, and what follows it in substep_finish.cpp.
#include "mechanics/substep.hpp"

namespace ropelab::engine {
namespace {

using Law = Row::Law;
using State = Row::State;

constexpr int most_keeping_rounds = 8;
constexpr int most_rounds = 24;
constexpr double soft_gap_tolerance = 1e-6;
constexpr double resting_rate = 1e-4;
constexpr double shortest_length = 1e-4;
constexpr double most_carried_share = 0.25;   // Of an impulse,
constexpr double most_carried_energy = 1e-3;  // and of the kinetic energy.
constexpr double most_carried_growth = 5;     // From a much shorter sub-step it would be mostly rounding.

// How far one solve may push a part before its rows no longer describe it.
constexpr double ideal_stride = 0.1;
constexpr double swing_stride = 0.5;
constexpr int most_reins = 3;

// An ideal part that nothing drives drifts as if through syrup.
constexpr double ideal_drag = 3;  // Per second.

// A violated gap closes over a few steps, so that nothing jumps.
double mendable(double gap) { return std::clamp(0.3 * std::abs(gap), 0.002, 0.01); }

// Its velocity is only a forecast, which would make a free end whirl faster and faster.
double drifted(const Freedom& freedom, double seconds) {
  return (1 - ideal_drag * seconds) * lesser(freedom.velocity, freedom.trend) +
         freedom.fall * (seconds + freedom.trend_seconds) / 2;
}

}  // namespace

void Substep::begin() {
  start_ = system_.elapsed;
  members_.resize(system_.rows.size());
  shares_.resize(system_.freedoms.size());
  for (std::size_t i = 0; i < shares_.size(); ++i) shares_[i].from = system_.freedoms[i]->position;
  double strongest = 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *system_.rows[i];
    const double rate = system_.start_rates[i] = row.rate();
    members_[i].from = row.line;
    members_[i].watched = row.restitution > 0 ? row.line.gap > closed_gap || rate > resting_rate
                                              : row.is_landing(rate) && row.line.gap > closed_gap;
    strongest = std::max(strongest, std::abs(row.force));
  }
  // A true carry is small. Rows that repeat each other could otherwise pass a large one round.
  const double share = most_carried_share * system_.freedoms.front()->trend_seconds;
  carrying_ = std::ranges::all_of(system_.rows, [&](const Row* row) {
    return (row->smooth || !row->keeps_gap()) &&
           std::abs(row->carry) <= share * (row->law == Law::stop ? row->force : strongest);
  });
}

bool Substep::takes_part(std::size_t row) const {
  return scheme_ == Scheme::mending ? system_.rows[row]->keeps_gap() : !members_[row].watched;
}

// The right carry is half of the coming correction. That is known only from the last one, so the carry is
// trimmed until what it gives is what the corrections took.
void Substep::carry_over() {
  const double last = system_.freedoms.front()->trend_seconds;
  const bool carries = carrying_ && scheme_ == Scheme::keeping && h_ < most_carried_growth * last;
  for (Share& share : shares_) share.carried = 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *system_.rows[i];
    const double carry = members_[i].carry = carries ? h_ * h_ / (last * last) * row.carry : 0;
    if (carry == 0) continue;
    row.for_terms(members_[i].from, [&](const Freedom& freedom, double coefficient) {
      shares_[freedom.index].carried += coefficient * carry;
    });
  }
  double energy = 0;
  double kinetic = 0;
  double unreturned = 0;
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Freedom& freedom = *system_.freedoms[i];
    if (freedom.mass > 0) energy += shares_[i].carried * shares_[i].carried / (2 * freedom.mass);
    kinetic += freedom.mass * freedom.velocity * freedom.velocity / 2;
    unreturned += freedom.unreturned;
  }
  if (energy == 0) return;
  const double trim =
      energy < most_carried_energy * kinetic ? 1 + std::clamp(unreturned / (16 * energy), -0.5, 0.5) : 0;
  for (Member& member : members_) member.carry *= trim;
  for (Share& share : shares_) share.carried *= trim;
}

void Substep::prepare() {
  const bool mending = scheme_ == Scheme::mending;
  // What rounding leaves is closed on the way, so gently that rows in conflict do not strain.
  const double creep = gap_tolerance * (h_ * h_) / (step_seconds * step_seconds) / system_.straining;
  carry_over();
  for (Share& share : shares_) share.swung = false;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *system_.rows[i];
    Member& member = members_[i];
    const double violation = row.violation(member.from);
    const double most = mending ? mendable(violation) : std::abs(violation) < least_mend ? creep : 0;
    member.goal = violation - std::clamp(violation, -most, most);
    if (row.ratchets && member.from.gap > 0) member.goal = member.from.gap;
    member.strain = 0;
    member.miss = HUGE_VAL;
    Solver::Equation& equation = system_.solver.equations[i];
    equation.state = row.state;
    equation.impulse = mending ? 0 : row.force * h_;
    for (std::size_t side = 0; side < 2; ++side) {
      if (takes_part(i) && row.turns_with(member.from, side) && row.bodies[side]->swings)
        shares_[row.bodies[side]->angle.index].swung = true;
    }
  }
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Freedom& freedom = *system_.freedoms[i];
    Share& share = shares_[i];
    double& velocity = system_.solver.unknowns[i].velocity;
    share.mass = system_.mass_of(freedom);
    share.lead = freedom.velocity + (freedom.mass > 0 ? share.carried / freedom.mass : 0);
    if (mending) {
      share.momentum = velocity = 0;
    } else if (freedom.mass > 0) {
      share.mass /= theta();
      share.momentum = share.mass * share.lead + h_ * (freedom.mass * freedom.fall + freedom.force);
      velocity = freedom.velocity + theta() * h_ * freedom.acceleration;
    } else {
      share.momentum = share.mass * drifted(freedom, h_) + h_ * freedom.force + 2 * share.carried;
      velocity = freedom.tamed(freedom.velocity + theta() * h_ * freedom.acceleration);
    }
  }
}

// A swung body turns by Cayley's rule, under which the mean of an arm at both ends is its exact mean line.
void Substep::place() {
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const double way = h_ * system_.solver.unknowns[i].velocity;
    system_.freedoms[i]->position = shares_[i].from + (shares_[i].swung ? 2 * std::atan(way / 2) : way);
  }
  system_.elapsed = scheme_ == Scheme::mending ? start_ : start_ + h_;
  system_.measure();
}

void Substep::rewind() {
  for (std::size_t i = 0; i < shares_.size(); ++i) system_.freedoms[i]->position = shares_[i].from;
  system_.elapsed = start_;
  system_.measure();
}

Row::Line Substep::mean_line(std::size_t index) const {
  const Row& row = *system_.rows[index];
  if (scheme_ != Scheme::keeping) return row.line;
  const Row::Line& from = members_[index].from;
  Row::Line mean = row.line;
  const double lengths = from.length + row.line.length;
  mean.direction = mix(from.direction, row.line.direction,
                       from.length * row.line.length > 0 ? row.line.length / lengths : 0.5);
  mean.length = lengths / 2;
  if (mean.offset != 0 && from.length * row.line.length > 0) {
    // A tangent winds on to its wheels by the angle that it turns, and not by that angle's sine.
    const Vec turn = row.line.direction - from.direction;
    mean.direction -= std::clamp(mean.offset * dot(turn, turn) / (3 * lengths + shortest_length), -0.1, 0.1) *
                      left_of(mean.direction);
  }
  // So does a wheel that rolls round another.
  if (const double turn = row.orbits ? angle_between(from.direction, row.line.direction) : 0; turn != 0)
    mean.direction = std::min(turn / std::sin(turn), 2.0) * mean.direction;
  std::size_t term = 0;
  row.for_plain_terms(from, [&](const Freedom& freedom, double coefficient) {
    double& both = mean.coefficients[term++];
    both = (coefficient + both) / 2;
    if (!shares_[freedom.index].swung) return;
    // By Cayley's rule it turns a little less than its velocity says.
    const double half = h_ * system_.solver.unknowns[freedom.index].velocity / 2;
    if (half != 0) both *= std::atan(half) / half;
  });
  for (std::size_t side = 0; side < 2; ++side) {
    mean.arms[side] = mix(from.arms[side], row.line.arms[side], 0.5);
    if (!row.turns_with(mean, side) || row.bodies[side]->swings) continue;
    // A wheel must turn evenly, since rope and teeth run on it. Its crank's arm makes up for that.
    const double half =
        std::clamp(h_ * system_.solver.unknowns[row.bodies[side]->angle.index].velocity / 2, -1.0, 1.0);
    if (half != 0) mean.arms[side] = std::tan(half) / half * mean.arms[side];
  }
  return mean;
}

// The law at the sub-step's end, made straight about the present guess.
void Substep::write_law(std::size_t index, const Row::Line& line) {
  const Row& row = *system_.rows[index];
  const Member& member = members_[index];
  Solver::Equation& equation = system_.write(index, line);
  if (!takes_part(index)) return fix_impulse(equation, 0);
  const double rate = system_.solver.rate(equation);
  const double gap = row.line.gap;
  members_[index].forecast = gap - h_ * rate;
  if (row.keeps_gap()) {
    equation.target = rate + (member.goal - gap) / h_;
    if (scheme_ == Scheme::mending) equation.weight *= row.firmness;
    // A ratchet is a brake that acts one way, and starts from its last impulse for the same reason.
    if (row.ratchets && scheme_ != Scheme::mending) equation.base = row.force * h_;
    return;
  }
  equation.upper = row.limit * h_;
  equation.lower = -equation.upper;
  if (row.law == Law::drive) {
    equation.target = row.speed;
    // Starting from the last impulse, a brake or a block at rest does not creep.
    if (!row.defers) equation.base = row.force * h_;
    return;
  }
  if (row.one_sided) {
    const Push push = one_sided_push(index);
    equation.target = rate;
    equation.base = push.impulse;
    equation.weight = h_ * push.steepness;
    equation.lower = 0;
    equation.state = push.impulse >= 0 ? State::between : State::at_lower;
    return;
  }
  const double late = row.law == Law::spring ? theta() : 1;
  equation.target = rate;
  equation.base = -h_ * (row.stiffness * std::lerp(member.from.gap, gap, late) + row.damping * rate);
  equation.weight = h_ * (late * row.stiffness * h_ + row.damping);
}

// Its mean force is its change of energy over its change of gap. That keeps energy even in a sub-step in
// which it engages or lets go, and is convex in the gap, so Newton's method converges from anywhere.
Substep::Push Substep::one_sided_push(std::size_t index) const {
  const Row& row = *system_.rows[index];
  const double from = members_[index].from.gap;
  const double to = row.line.gap;
  const double spring = row.stiffness * h_;
  const double pressed_from = std::min(from, 0.0);
  if (scheme_ != Scheme::keeping)
    return {-spring * to - row.damping * (to - pressed_from), spring + row.damping};
  if (from <= 0 && (to <= 0 || from == 0))
    return {-spring * (from + to) / 2 - row.damping * (to - from), spring / 2 + row.damping};
  if (from > 0 && to >= 0) return {};
  const double depth = -std::min(from, to);
  const double share = depth / std::abs(to - from);  // Of the way, for which it is pressed.
  if (from < 0) return {depth * (spring * share / 2 - row.damping), spring * share * share / 2};
  return {depth * (spring * share / 2 + row.damping), spring * share * (1 - share / 2) + row.damping};
}

// The metres by which its gap disagrees with the impulse that the last solve gave it.
double Substep::one_sided_miss(std::size_t index) const {
  const Row& row = *system_.rows[index];
  const double wanted = std::clamp(one_sided_push(index).impulse, 0.0, row.limit * h_);
  return std::abs(system_.solver.equations[index].impulse - wanted) / (row.stiffness * h_ + row.damping);
}

// How a row's impulse changes as its line turns. This only steers Newton's method, and vanishes as that
// converges; but it is all that holds a massless part in line.
void Substep::write_turning(std::size_t index, const Row::Line& line) {
  const Row& row = *system_.rows[index];
  const Solver::Equation& own = system_.solver.equations[index];
  const double impulse =
      row.law == Law::spring && takes_part(index) ? std::max(own.base, own.lower) : own.impulse;
  const double strain = members_[index].strain;
  if (impulse == 0 && strain == 0) return;
  for (std::size_t side = 0; side < 2; ++side) {
    if (!row.turns_with(line, side)) continue;
    Share& share = shares_[row.bodies[side]->angle.index];
    share.brace += (side == 0 ? -impulse : impulse) * dot(line.arms[side], line.direction);
    share.caution += theta() * h_ * strain * norm(line.arms[side]);
  }
  if (line.length == 0) return;
  const Vec apart =
      row.bodies[1]->position() + row.line.arms[1] - row.bodies[0]->position() - row.line.arms[0];
  turnings_.push_back({line.length, impulse * dot(apart, line.direction) < 0, row.ripple()});
  Solver::Equation& sway = system_.solver.equations.emplace_back();
  row.for_body_terms(line, left_of(line.direction), terms_into(sway));
  sway.weight = theta() * h_ * (std::abs(impulse) + strain) / std::max(line.length, shortest_length);
  sway.target = system_.solver.rate(sway);
  sway.lower = -HUGE_VAL;
  sway.upper = HUGE_VAL;
}

void Substep::solve_within_strides() {
  Solver& solver = system_.solver;
  for (int round = 0;; ++round) {
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      const Share& share = shares_[i];
      const double held = theta() * h_ * std::abs(share.brace) + share.caution;
      solver.unknowns[i].mass = share.mass + held;
      solver.unknowns[i].momentum = share.momentum + held * share.guess;
    }
    system_.solve();
    if (round == most_reins) return;
    bool flung = false;
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      const Freedom& freedom = *system_.freedoms[i];
      Share& share = shares_[i];
      const double stride = share.levered       ? swing_stride
                            : freedom.mass == 0 ? ideal_stride / freedom.reach
                                                : HUGE_VAL;
      const double strides = std::abs(solver.unknowns[i].velocity - share.guess) * h_ / stride;
      if (strides <= 1) continue;
      share.caution +=
          2 * strides * solver.unknowns[i].mass + 1e-3 * system_.heft * freedom.reach * freedom.reach;
      flung = true;
    }
    if (!flung) return;
  }
}

// A massless part can dodge a row, which then has no impulse to hold the part in line with. So a row that
// goes on missing is taken to bear what it would take to close the miss with the mechanism's own mass.
bool Substep::converged(int round) {
  const Solver& solver = system_.solver;
  bool settled = true;
  double strongest = 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Row& row = *system_.rows[i];
    const Solver::Equation& equation = solver.equations[i];
    Member& member = members_[i];
    strongest = std::max(strongest, std::abs(equation.impulse));
    if (!takes_part(i) || (!row.keeps_gap() && row.stiffness == 0)) continue;
    const bool open = row.law == Law::stop && equation.state != State::between;
    const double miss = row.one_sided ? one_sided_miss(i)
                        : open        ? std::max(0.0, member.goal - row.line.gap)
                                      : std::abs(row.line.gap - member.forecast - h_ * solver.rate(equation));
    const double rounding = row.bodies[1] != nullptr ? 1e-15 * std::abs(row.bodies[1]->x.position) : 0;
    const bool fits = miss <= rounding + (row.law == Law::yield ? soft_gap_tolerance : gap_tolerance);
    const bool dodged = !fits && row.keeps_gap() && (miss > member.miss / 4 || (round == 0 && miss > 1e-3));
    member.strain = dodged ? std::max(member.strain, system_.heft * miss / h_) : member.strain / 16;
    member.miss = miss;
    settled = settled && fits;
  }
  if (!settled || scheme_ == Scheme::mending) return settled;

  const double allowed = turn_tolerance * strongest + 1e-9 * system_.lightest * h_;
  for (std::size_t i = members_.size(); i < solver.equations.size(); ++i) {
    if (std::abs(solver.equations[i].impulse) > allowed) return false;
  }
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Solver::Unknown& unknown = solver.unknowns[i];
    const double held = (unknown.mass - shares_[i].mass) * (unknown.velocity - shares_[i].guess);
    if (std::abs(held) > allowed * system_.freedoms[i]->reach) return false;
  }
  return true;
}

bool Substep::move(double seconds, Scheme scheme) {
  h_ = seconds;
  scheme_ = scheme;
  Solver& solver = system_.solver;
  solver.allow(shares_.size());
  prepare();
  place();
  for (int round = 0; round < (scheme == Scheme::keeping ? most_keeping_rounds : most_rounds); ++round) {
    solver.equations.resize(members_.size());
    turnings_.clear();
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      shares_[i].guess = solver.unknowns[i].velocity;
      shares_[i].brace = shares_[i].caution = 0;
      shares_[i].levered = false;
    }
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Row& row = *system_.rows[i];
      const Row::Line line = mean_line(i);
      write_law(i, line);
      write_turning(i, line);
      for (std::size_t side = 0; side < 2; ++side) {
        if (takes_part(i) && row.turns_with(line, side))
          shares_[row.bodies[side]->angle.index].levered = true;
      }
    }
    solve_within_strides();
    place();
    if (solver.spent()) return false;
    if (converged(round)) return true;
  }
  return false;
}

}  // namespace ropelab::engine
