#include "mechanics/mechanics.hpp"

#include "base/limits.hpp"

namespace ropelab::engine {
namespace {

constexpr int most_corrections = 16;
constexpr int most_halvings = 6;
constexpr int most_restarts = 4;

bool takes_part(const Row& row) {
  if (row.terms().empty()) return false;
  return row.law != Row::Law::inertia || mass_to_lend(row.stiffness, row.own_mass()) > 0;
}

// False also if it is not a number.
bool in_range(const Freedom* freedom) {
  return std::abs(freedom->position - freedom->start) < 1e4 && std::isfinite(freedom->velocity);
}

// With room to spare for a snapshot's rounding.
bool can_be_saved(const Body& body) {
  const Vec at = 2 * body.position();
  const double speed = std::abs(body.x.velocity) + std::abs(body.y.velocity) + std::abs(body.angle.velocity);
  return dot(at, at) < limits::saved_metres * limits::saved_metres && 2 * speed < limits::saved_speed &&
         2 * std::abs(body.angle.position) < limits::saved_angle;
}

}  // namespace

void Mechanics::add(Body& body) {
  bodies_.push_back(&body);
  if (body.outline) contacts_.add(body);
}

void Mechanics::remove(Body& body) {
  std::erase(bodies_, &body);
  if (body.outline) contacts_.remove(body);
}

void Mechanics::advance(bool rehearsal) {
  gather();
  contacts_.refresh();
  const std::size_t lasting_rows = step_.rows.size();
  for (int attempt = 0;; ++attempt) {
    step_.rows.resize(lasting_rows);
    contacts_.gather(step_);
    move();
    // A contact that the motion runs into must act from the start of the step.
    if (attempt == most_restarts || !std::ranges::all_of(step_.freedoms, in_range) || !contacts_.find_new())
      break;
    for (Freedom* freedom : step_.freedoms) freedom->position = freedom->start;
  }

  std::vector<Freedom> before;
  if (rehearsal) {
    for (const Freedom* freedom : step_.freedoms) before.push_back(*freedom);
  }
  push();
  for (std::size_t i = 0; i < mechanism_count_; ++i) mechanisms_[i].finish();
  for (Freedom* freedom : alone_) Mechanism::finish_alone(*freedom);

  for (std::size_t i = 0; i < step_.freedoms.size(); ++i) {
    Freedom& freedom = *step_.freedoms[i];
    if (rehearsal) {
      freedom.position = freedom.start;
      freedom.velocity = before[i].velocity;
      freedom.gain = before[i].gain;
    } else {
      freedom.trend = (freedom.trend + freedom.velocity) / 2;
    }
  }
  if (rehearsal) measure();
  for (Constraint* constraint : constraints_) constraint->settle(rehearsal);
  find_top_speed();
}

void Mechanics::gather() {
  step_.freedoms.clear();
  step_.rows.clear();
  for (Body* body : bodies_) {
    for (Freedom* freedom : {&body->x, &body->y, &body->angle}) {
      freedom->start = freedom->position;
      if (!freedom->fixed) step_.freedoms.push_back(freedom);
    }
  }
  for (Constraint* constraint : constraints_) constraint->gather(step_);
  for (Freedom* freedom : step_.freedoms) freedom->start = freedom->position;
}

void Mechanics::measure() {
  for (Constraint* constraint : constraints_) constraint->measure();
  contacts_.measure();
}

void Mechanics::push() {
  for (Freedom* freedom : step_.freedoms) {
    freedom->force = freedom->stiffness = 0;
    freedom->crank = HUGE_VAL;
  }
  for (Constraint* constraint : constraints_) constraint->push();
}

void Mechanics::move() {
  measure();
  push();
  for (Freedom* freedom : step_.freedoms) freedom->start_force = freedom->force;
  sort_into_mechanisms();
  for (Freedom* freedom : alone_) Mechanism::move_alone(*freedom);
  for (std::size_t i = 0; i < mechanism_count_; ++i) mechanisms_[i].move();
  measure();
  repeat(&Mechanism::correct, most_corrections);
  repeat(&Mechanism::back_off, most_halvings);
}

void Mechanics::repeat(bool (Mechanism::*adjust)(), int most_rounds) {
  for (int round = 0; round < most_rounds; ++round) {
    bool moved = false;
    for (std::size_t i = 0; i < mechanism_count_; ++i) moved |= (mechanisms_[i].*adjust)();
    if (!moved) return;
    measure();
  }
}

void Mechanics::sort_into_mechanisms() {
  const std::size_t count = step_.freedoms.size();
  for (std::size_t i = 0; i < count; ++i) step_.freedoms[i]->index = static_cast<int>(i);
  for (Row* row : step_.rows) row->index = -1;

  groups_.reset(count);
  for (const Row* row : step_.rows) {
    if (!takes_part(*row)) continue;
    const int first = row->terms().front().freedom->index;
    for (const Term& term : row->terms()) groups_.join(first, term.freedom->index);
    for (const Row* pressing : row->pressed_by) {
      if (pressing != nullptr && takes_part(*pressing))
        groups_.join(first, pressing->terms().front().freedom->index);
    }
  }

  mechanism_of_.assign(count, -1);
  mechanism_count_ = 0;
  const auto mechanism_for = [&](int freedom) -> Mechanism& {
    int& mechanism = mechanism_of_[groups_.of(freedom)];
    if (mechanism < 0) {
      if (mechanism_count_ == mechanisms_.size()) mechanisms_.emplace_back();
      mechanisms_[mechanism_count_].clear();
      mechanism = static_cast<int>(mechanism_count_++);
    }
    return mechanisms_[mechanism];
  };
  for (Row* row : step_.rows) {
    if (takes_part(*row)) {
      mechanism_for(row->terms().front().freedom->index).add(*row);
    } else {
      row->force = row->lent = 0;
    }
  }
  alone_.clear();
  for (int i = 0; i < static_cast<int>(count); ++i) {
    Freedom& freedom = *step_.freedoms[i];
    if (mechanism_of_[groups_.of(i)] >= 0 || mass_to_lend(freedom.stiffness, freedom.mass) > 0) {
      mechanism_for(i).add(freedom);
    } else {
      alone_.push_back(&freedom);
    }
  }
}

std::vector<Load> Mechanics::loads() const {
  std::vector<Load> loads;
  for (const Constraint* constraint : constraints_) constraint->report(loads);
  contacts_.report(loads);
  return loads;
}

double Mechanics::strain() const {
  double most = 0;
  for (const Row* row : step_.rows) {
    if (row->law == Row::Law::hold) most = std::max(most, std::abs(row->gap));
    if (row->law == Row::Law::stop) most = std::max(most, -row->gap);
  }
  return most;
}

void Mechanics::find_top_speed() {
  top_speed_ = 0;
  for (const Body* body : bodies_) {
    if (!can_be_saved(*body)) top_speed_ = HUGE_VAL;
    for (const Freedom* freedom : {&body->x, &body->y, &body->angle})
      top_speed_ = std::max(top_speed_, std::abs(freedom->velocity) * freedom->reach);
  }
}

}  // namespace ropelab::engine
