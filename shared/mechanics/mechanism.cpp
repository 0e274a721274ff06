#include "mechanics/mechanism.hpp"

#include "base/guards.hpp"

namespace ropelab::engine {
namespace {

using Scheme = Substep::Scheme;

// Radians in a sub-step. A period comes out long by a twelfth of the square.
constexpr double phase_aimed_at = 0.07;
constexpr double turn_aimed_at = 0.08;
constexpr double too_fast = 1.1 * fastest_resolved;
constexpr double leeway = 1.4;
constexpr double widest_phase = 0.7;  // When sub-steps can be no shorter.

constexpr double most_substeps = 64;
constexpr double most_held_substeps = 8;    // A hand's own damping is far above the error of fewer.
constexpr double most_substep_work = 4096;  // Sub-steps times freedoms and rows.
constexpr int moves_per_substep = 8;
constexpr int spare_moves = 8;
constexpr std::size_t most_newton_work = 60'000;

constexpr double most_mending_share = 0.5;  // Of the kinetic energy.
constexpr double most_breach = 1e-4;
constexpr double most_hasty_breach = 0.003;
constexpr double least_dart = 0.045;  // A little more than a hand moves in a step.
constexpr double most_detour = 0.003;
constexpr double shortest_hop = 1e-3;  // Seconds. A body that would bounce no longer rests.
constexpr double least_bounce = 1e-4;  // Metres a second. Between these two, the hop decides.
constexpr double sure_bounce = 0.03;

void note_excursion(Body& body) {
  const double turn = body.swings ? std::min(2.0, std::abs(body.angle.position - body.angle.start)) : 0;
  const double way = distance(body.position(), {body.x.start, body.y.start});
  body.excursion = std::max(body.excursion, way + turn * body.outline->outer_radius());
}

}  // namespace

void Mechanism::fly(Body& body) {
  for (Freedom* freedom : body.freedoms()) {
    if (freedom->fixed) continue;
    freedom->position += step_seconds * (freedom->velocity + step_seconds * freedom->fall / 2);
    freedom->launch(freedom->velocity + step_seconds * freedom->fall);
    freedom->still_steps = 0;
  }
  if (body.outline) note_excursion(body);
}

void Mechanism::clear() {
  bodies_.clear();
  contacts_.clear();
  gathered_.rows.clear();
  system_.constraints.clear();
  system_.freedoms.clear();
}

void Mechanism::add(Constraint& constraint, std::span<Row* const> rows) {
  system_.constraints.push_back(&constraint);
  gathered_.rows.insert(gathered_.rows.end(), rows.begin(), rows.end());
}

void Mechanism::add(Contact& contact) {
  system_.constraints.push_back(&contact);
  contacts_.push_back(&contact);
}

bool Mechanism::asleep() const {
  return std::ranges::all_of(system_.freedoms,
                             [](const Freedom* it) { return it->still_steps >= steps_before_rest; }) &&
         std::ranges::none_of(gathered_.rows, &Row::supplies);
}

void Mechanism::collect_rows() {
  gathered_.rows.resize(lasting_rows_);
  for (Contact* contact : contacts_) contact->gather(gathered_);
  system_.rows = gathered_.rows;
  system_.number();
}

void Mechanism::begin(double seconds) {
  for (Constraint* constraint : system_.constraints) constraint->begin(seconds);
  collect_rows();
}

Ledger Mechanism::advance(bool rehearsal) {
  ledger_ = {};
  if (!rehearsal && asleep()) return ledger_;
  lasting_rows_ = gathered_.rows.size();
  fractures_.find(gathered_.rows);
  fast_phase_ = system_.elapsed = 0;
  pace_ = step_seconds;
  for (const Freedom* freedom : system_.freedoms) pace_ = std::min(pace_, freedom->pace);
  begin(pace_);

  const bool held = std::ranges::any_of(
      system_.rows, [](const Row* row) { return row->supplies && row->law == Row::Law::yield; });
  const auto size = static_cast<double>(system_.freedoms.size() + system_.rows.size());
  const double substeps = std::clamp(std::floor(most_substep_work / size), 1.0, most_substeps);
  shortest_ = step_seconds / (held ? std::min(substeps, most_held_substeps) : substeps);
  moves_left_ = 2 * spare_moves + moves_per_substep * static_cast<int>(substeps);
  work_allowed_ = system_.solver.work() + most_newton_work;
  if (!rehearsal) mend();

  for (double left = (rehearsal ? 2 : 1) * step_seconds;;) {
    const double unbroken = drop_ended_rows();
    if (impact_.due()) {
      strike();
      begin(pace_);
    }
    const double seconds = take_substep(std::min({left, step_seconds, unbroken}));
    fractures_.watch(step_seconds - left, step_seconds - left + seconds);
    left -= seconds;
    for (Body* body : bodies_) {
      note_excursion(*body);
      body->way += seconds * norm({body->x.trend, body->y.trend});
    }
    if (rehearsal ? substep_.was_smooth() : rein_in_pulleys()) break;
    if (left < 1e-12) break;
    begin(pace_);
  }

  for (Freedom* freedom : system_.freedoms) {
    const double moved = freedom->reach * std::abs(freedom->position - freedom->start) / step_seconds;
    const bool still = std::max(freedom->unrest(), moved) < resting_speed;
    freedom->still_steps = still ? std::min(freedom->still_steps + 1, steps_before_rest) : 0;
    freedom->pace = pace_;
  }
  return ledger_;
}

Ledger Mechanism::strike_if_due() {
  ledger_ = {};
  lasting_rows_ = gathered_.rows.size();
  begin(step_seconds);
  if (impact_.due()) strike();
  return ledger_;
}

double Mechanism::drop_ended_rows() {
  if (const double now = system_.elapsed + instant_seconds; fractures_.next_end() <= now) {
    gathered_.rows.resize(lasting_rows_);
    ledger_.heat += fractures_.drop(now, gathered_.rows);
    lasting_rows_ = gathered_.rows.size();
    for (Row* row : gathered_.rows) row->forget();
    begin(pace_);
  }
  return fractures_.next_end() - system_.elapsed;
}

void Mechanism::mend() {
  const auto violated = [](const Row* row) { return std::abs(row->violation()) > least_mend; };
  if (std::ranges::none_of(system_.rows, violated)) return;
  fire(Guard::mend);
  substep_.begin();
  const bool converged = substep_.move(step_seconds, Scheme::mending);
  if (converged || substep_.improves()) {
    // What it lifts is paid for by the motion that broke the row, or else by whoever put the parts there.
    const bool moved_there = system_.freedoms.front()->trend_seconds > 0;
    const double cost = substep_.finish(true).work;
    const double paid = cost > 0 ? slow_down(cost, moved_there ? most_mending_share : 0) : cost;
    ledger_ += {.work = cost - paid, .heat = std::max(0.0, -cost)};
  } else {
    substep_.rewind();
  }
  begin(pace_);
}

Contact::Sweep Mechanism::sweep() {
  Contact::Sweep most = Contact::Sweep::clear;
  for (Contact* contact : contacts_) {
    const Contact::Sweep found = contact->sweep();
    if (most != Contact::Sweep::met && found != Contact::Sweep::clear) most = found;
  }
  return most;
}

// A gap follows the parabola that has its starting rate.
std::optional<double> Mechanism::first_bounce(double seconds, bool& rested) {
  std::optional<double> first;
  for (std::size_t i = 0; i < system_.rows.size(); ++i) {
    if (!substep_.watches(i)) continue;
    const double start = substep_.start_of(i).gap;
    const double end = system_.rows[i]->line.gap;
    if (end >= std::min(start, 0.0) - gap_tolerance) continue;
    const double gap = std::max(start, 0.0);
    const double rate = system_.start_rates[i];
    const double pull = 2 * (start + rate * seconds - end) / (seconds * seconds);
    const double closing = std::sqrt(std::max(0.0, rate * rate + 2 * pull * gap));
    const double when = rate > 0 ? (rate + closing) / pull : 2 * gap / (closing - rate);
    if (closing < std::clamp(pull * shortest_hop, least_bounce, sure_bounce) ||
        !(when > instant_seconds / 2) || moves_left_ <= 0) {
      substep_.rest(i);
      rested = true;
    } else {
      first = std::min(first.value_or(seconds), when);
    }
  }
  return first;
}

Mechanism::Fit Mechanism::fit_of(double h, bool converged) const {
  if (!converged) return {};
  const double frequency = substep_.frequency(true);
  const double spin = substep_.spin();
  const bool swings_fast = frequency > std::min(too_fast, widest_phase / h);
  return {.seconds = std::min(phase_aimed_at / frequency, turn_aimed_at / spin),
          .fastest = swings_fast ? std::max(spin, substep_.frequency(false)) : spin};
}

// A brief whip is followed as well as can be. Only what goes on for half a period is damped.
// A rope that snaps straight would flick a massless part through its line, and throw its load back.
bool Mechanism::needs_damping(double h, const Fit& fit) const {
  if (h > leeway * fit.seconds && substep_.jerks()) return true;
  return fit.fastest * h > widest_phase || (fit.fastest > too_fast && fast_phase_ + fit.fastest * h > pi);
}

// Counts a move, and returns whether it is the first in haste.
bool Mechanism::count_move() {
  if (system_.solver.work() > work_allowed_) moves_left_ = std::min(moves_left_, 1);
  return --moves_left_ == 0;
}

// Tries moves until one fits the motion, and ends no later than the first bounce.
double Mechanism::take_substep(double left) {
  double wanted = pace_;
  for (const Constraint* it : system_.constraints) wanted = std::min(wanted, it->longest_substep());
  const auto evenly = [&](double seconds) {
    return left / std::ceil(left / std::max(seconds, shortest_) - 1e-6);
  };
  double h = evenly(wanted);
  Scheme scheme = Scheme::keeping;
  substep_.begin();
  for (double before = energy();; substep_.rewind()) {
    if (count_move()) {
      fire(Guard::haste);
      h = left;
      scheme = Scheme::damping;
    }
    if (moves_left_ < -spare_moves) {
      stall();
      return left;
    }
    const bool hasty = moves_left_ <= 0;
    const bool converged = substep_.move(h, scheme);
    const Fit fit = fit_of(h, converged);
    bool rested = false;
    if (!hasty && h >= 1.001 * shortest_ && h > leeway * fit.seconds) {
      h = evenly(std::max(fit.seconds, h / 4));
    } else if (scheme == Scheme::keeping && needs_damping(h, fit)) {
      scheme = Scheme::damping;
    } else if (!converged && !(substep_.breach() < (hasty ? most_hasty_breach : most_breach))) {
      h /= 2;
    } else if (const auto swept = moves_left_ > -spare_moves / 2 ? sweep() : Contact::Sweep::clear;
               swept == Contact::Sweep::met) {
      substep_.rewind();
      collect_rows();
      if (impact_.due()) strike();
      before = energy();
      substep_.begin();
    } else if (swept == Contact::Sweep::too_long && h > instant_seconds && !hasty) {
      h = h / 2;
    } else if (const std::optional<double> bounce = first_bounce(h, rested); bounce || rested) {
      if (!rested) h = std::max(std::min(*bounce - instant_seconds / 2, 0.99 * h), instant_seconds / 4);
    } else {
      const Ledger booked = substep_.finish(h <= 2 * leeway * fit.seconds);
      if (converged && !system_.solver.spent()) {
        ledger_ += booked;
      } else {
        audit(before, booked);
      }
      if (scheme == Scheme::keeping && fit.fastest > too_fast) fast_phase_ += fit.fastest * h;
      pace_ = std::clamp(std::min(fit.seconds, 4 * std::max(h, wanted)), shortest_, step_seconds);
      return h;
    }
  }
}

void Mechanism::strike() {
  const double before = energy();
  const std::size_t work = system_.solver.work();
  const std::optional<double> heat = impact_.strike();
  // One impact has a bound of its own, and must leave room for others.
  work_allowed_ += (system_.solver.work() - work) * 7 / 8;
  if (heat) {
    ledger_ += {.work = impact_.work(), .heat = *heat};
  } else {
    audit(before, {});
  }
}

// Its potential part is counted from where the step began.
double Mechanism::energy() const {
  double sum = 0;
  for (const Freedom* freedom : system_.freedoms) {
    sum += freedom->mass *
           (freedom->velocity * freedom->velocity / 2 - freedom->fall * (freedom->position - freedom->start));
  }
  for (const Row* row : system_.rows) sum += row->stored();
  return sum;
}

// A rope's route is brought up to date once a step, as if its wheels had moved in straight lines. A massless
// pulley that is flicked round a bend, or far ahead of all that has mass, would leave it behind.
bool Mechanism::rein_in_pulleys() {
  double loads_way = 0;
  for (const Body* body : bodies_) loads_way = std::max(loads_way, body->x.mass > 0 ? body->way : 0);
  const auto darts = [&](const Body* body) {
    if (!body->bears_rope || body->way < least_dart) return false;
    const double straight = distance(body->position(), {body->x.start, body->y.start});
    return body->way > least_dart + 2 * loads_way || body->way > straight + most_detour;
  };
  if (std::ranges::none_of(bodies_, darts)) return false;
  fire(Guard::dart);
  for (Freedom* freedom : system_.freedoms) {
    if (freedom->mass == 0) freedom->launch(freedom->velocity / 2);
  }
  return true;
}

double Mechanism::slow_down(double joules, double most_share) {
  double kinetic = 0;
  for (const Freedom* freedom : system_.freedoms)
    kinetic += freedom->mass * freedom->velocity * freedom->velocity / 2;
  const double taken = std::clamp(joules, 0.0, most_share * kinetic);
  const double kept = taken > 0 ? std::sqrt(1 - taken / kinetic) : 1;
  for (Freedom* freedom : system_.freedoms) freedom->launch(kept * freedom->velocity);
  return taken;
}

void Mechanism::stall() {
  fire(Guard::stall);
  ledger_.heat += slow_down(HUGE_VAL, 0.75);
}

// Its impulses are wild, so they can neither be booked nor be the next guess.
void Mechanism::audit(double before, const Ledger& booked) {
  fire(Guard::audit);
  slow_down(energy() - before - booked.work, 1);
  ledger_ += {.work = booked.work, .heat = before + booked.work - energy()};
  double weight = 0;
  for (const Freedom* freedom : system_.freedoms) weight += freedom->mass * std::abs(freedom->fall);
  for (Row* row : system_.rows) {
    if (!row->supplies) row->force = std::clamp(row->force, -weight, weight);
    row->jolt = 0;
    row->forget();
  }
}

}  // namespace ropelab::engine
