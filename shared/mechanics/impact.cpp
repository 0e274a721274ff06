#include "mechanics/impact.hpp"

#include "base/guards.hpp"

namespace ropelab::engine {
namespace {

using Law = Row::Law;

constexpr double least_closing = 1e-4;
constexpr double flat_gap = 1e-4;  // Two corners that are this level strike as one.
// Meetings times unknowns. A gram between a wall and a tonne needs 3,142 meetings.
constexpr std::size_t most_meeting_work = 40'000;
constexpr int rebound_halvings = 12;
constexpr double heat_rounding = 1e-7;

bool is_struck(const Row& row) {
  const double closing = -row.rate();
  return closing > least_closing && row.line.gap <= closed_gap + closing * instant_seconds;
}

bool bounces(const Row& row) {
  if (row.restitution == 0) return false;
  const bool flat = row.twin != nullptr && row.line.gap < row.twin->line.gap + flat_gap;
  return is_struck(row) || (flat && row.rate() < -least_closing && is_struck(*row.twin));
}

bool lands(const Row& row) { return row.lands && row.is_landing(row.rate()) && is_struck(row); }

bool jars(const Row& row) {
  if (row.law == Law::hold) return std::abs(row.rate() + row.line.drift) > least_closing;
  const bool closed = row.line.gap <= 10 * gap_tolerance || row.ratchets || lands(row);
  return row.law == Law::stop && closed && row.rate() < -least_closing;
}

}  // namespace

bool Impact::due() const {
  return std::ranges::any_of(system_.rows, [](const Row* row) { return bounces(*row) || jars(*row); });
}

std::optional<double> Impact::strike() {
  finished_ = true;
  work_ = 0;
  const auto any_bounces = [&] {
    return std::ranges::any_of(system_.rows, [](const Row* row) { return bounces(*row); });
  };
  std::size_t meetings_left = most_meeting_work / system_.freedoms.size();
  double heat = 0;
  do {
    heat += meet(true);
  } while (finished_ && any_bounces() && --meetings_left > 0);
  if (meetings_left == 0) {
    fire(Guard::collapse);
    heat += meet(false);
  }
  for (Row* row : system_.rows) {
    row->forget();
    row->trend.reset();
  }
  return finished_ ? std::optional(heat) : std::nullopt;
}

double Impact::meet(bool bouncing) {
  meeting_.clear();
  for (const Row* row : system_.rows) {
    const bool closed = (row->line.gap <= closed_gap || lands(*row)) && (row->restitution == 0 || !bouncing);
    meeting_.push_back(row->law == Law::stop ? closed || row->ratchets || bounces(*row)
                                             : row->law == Law::hold || row->pressed_by[0] != nullptr);
  }
  // With friction, or with two restitutions at once, Newton's law can give back more than there was.
  if (!solve(bouncing ? 1 : 0) && bouncing) {
    double enough = 0;
    for (int halving = 1; halving <= rebound_halvings && finished_; ++halving) {
      const double rebound = enough + std::ldexp(1, -halving);
      if (solve(rebound)) enough = rebound;
    }
    solve(enough);
  }
  const Solver& solver = system_.solver;
  for (std::size_t i = 0; i < system_.rows.size(); ++i) {
    Row& row = *system_.rows[i];
    row.jolt += solver.equations[i].impulse;
    const double work = -row.line.drift * solver.equations[i].impulse;
    row.work += work;
    work_ += work;
  }
  for (std::size_t i = 0; i < system_.freedoms.size(); ++i)
    system_.freedoms[i]->launch(solver.unknowns[i].velocity);
  return heat_;
}

bool Impact::solve(double rebound) {
  Solver& solver = system_.solver;
  solver.equations.resize(system_.rows.size());
  for (std::size_t i = 0; i < system_.freedoms.size(); ++i) {
    const Freedom& freedom = *system_.freedoms[i];
    const double mass = system_.mass_of(freedom);
    solver.unknowns[i] = {mass, mass * freedom.velocity, freedom.velocity};
  }
  for (std::size_t i = 0; i < system_.rows.size(); ++i) {
    const Row& row = *system_.rows[i];
    Solver::Equation& equation = system_.write(i, row.line);
    const double rate = system_.start_rates[i] = solver.rate(equation);
    equation.impulse = 0;
    equation.state = row.law == Law::stop && rate > still_rate ? Row::State::at_lower : Row::State::between;
    equation.target = rebound * row.restitution * std::max(0.0, -rate) - row.line.drift;
    if (row.law == Law::drive) equation.lower = equation.upper = 0;
    if (!meeting_[i]) fix_impulse(equation, 0);
  }
  solver.allow(system_.freedoms.size());
  system_.solve();
  finished_ = finished_ && !solver.spent();

  heat_ = 0;
  double stopped = 0;
  for (std::size_t i = 0; i < system_.rows.size(); ++i) {
    const Solver::Equation& equation = solver.equations[i];
    const double drift = system_.rows[i]->line.drift;
    heat_ -= equation.impulse * ((system_.start_rates[i] + solver.rate(equation)) / 2 + drift);
    stopped += std::abs(equation.impulse * system_.start_rates[i]);
  }
  // What an ideal part's trace of mass takes is in no reading.
  for (std::size_t i = 0; i < system_.freedoms.size(); ++i) {
    const Freedom& freedom = *system_.freedoms[i];
    const Solver::Unknown& unknown = solver.unknowns[i];
    if (freedom.mass == 0)
      heat_ += unknown.mass * (unknown.velocity * unknown.velocity - freedom.velocity * freedom.velocity) / 2;
  }
  return heat_ >= -heat_rounding * stopped;
}

}  // namespace ropelab::engine
