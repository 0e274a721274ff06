#include "mechanics/mechanics.hpp"

#include "base/limits.hpp"

namespace ropelab::engine {
namespace {

constexpr int most_restarts = 3;

// With room to spare for a snapshot's rounding.
bool can_be_saved(const Body& body) {
  const double speed = std::abs(body.x.velocity) + std::abs(body.y.velocity) + std::abs(body.angle.velocity);
  return shorter_than(2 * body.position(), limits::saved_metres) && 2 * speed < limits::saved_speed &&
         2 * std::abs(body.angle.position) < limits::saved_angle;
}

// One of its freedoms, which are all in one mechanism.
int number_of(const Body& body) { return body.slides() ? body.x.index : body.angle.index; }

bool is_casters_axle(const Row& row) {
  return row.law == Row::Law::hold && row.bodies[0] != nullptr && row.bodies[0]->carrier == row.bodies[1];
}

}  // namespace

void Mechanics::add(Body& body) {
  body.id = bodies_.empty() ? 0 : bodies_.back()->id + 1;
  bodies_.push_back(&body);
  if (body.outline) encounters_.add(body);
}

void Mechanics::add(Cushion& cushion) {
  constraints_.push_back({&cushion});
  cushions_.push_back(&cushion);
}

void Mechanics::remove(Body& body) {
  std::erase(bodies_, &body);
  if (body.outline) encounters_.remove(body);
}

void Mechanics::remove(Constraint& constraint) {
  std::erase_if(constraints_, [&](const Entry& entry) { return entry.constraint == &constraint; });
}

void Mechanics::rehearse() {
  advance(true);
  for (Freedom* freedom : step_.freedoms) freedom->still_steps = 0;
}

Ledger Mechanics::strike() {
  gather();
  encounters_.find(bodies_, tied_);
  sort_into_mechanisms();
  Ledger ledger;
  for (std::size_t i = 0; i < mechanism_count_; ++i) ledger += mechanisms_[i].strike_if_due();
  return ledger;
}

Ledger Mechanics::advance(bool rehearsal) {
  gather();
  encounters_.find(bodies_, tied_);
  const double heat = fit_cushions() + encounters_.step_crowd(rehearsal);
  before_.clear();
  for (const Freedom* freedom : step_.freedoms) before_.push_back(*freedom);

  Ledger ledger = move(rehearsal);
  for (int restart = 0; !rehearsal && restart < most_restarts && encounters_.find_more(bodies_); ++restart) {
    put_back();
    ledger = move(rehearsal);
  }
  while (!rehearsal && break_first_overloaded()) {
    put_back();
    ledger = move(rehearsal);
  }
  if (rehearsal) put_back();

  jolted_ = std::ranges::any_of(step_.rows, [](const Row* row) { return row->jolt != 0; }) ||
            std::ranges::any_of(encounters_.contacts(), &Contact::jolted);
  for (const Entry& entry : constraints_) entry.constraint->settle(rehearsal);
  find_top_speed();
  ledger.heat += heat;
  return ledger;
}

void Mechanics::gather() {
  step_.freedoms.clear();
  step_.rows.clear();
  for (Body* body : bodies_) {
    for (Freedom* freedom : body->freedoms()) {
      freedom->start = freedom->position;
      if (!freedom->fixed) step_.freedoms.push_back(freedom);
    }
  }
  for (Entry& entry : constraints_) {
    entry.first_row = step_.rows.size();
    entry.constraint->elapsed = 0;
    entry.constraint->gather(step_);
    entry.end_row = step_.rows.size();
  }
  for (std::size_t i = 0; i < step_.freedoms.size(); ++i) {
    step_.freedoms[i]->start = step_.freedoms[i]->position;
    step_.freedoms[i]->index = static_cast<int>(i);
  }

  tied_groups_.reset(step_.freedoms.size());
  for (const Body* body : bodies_) {
    if (body->slides()) tied_groups_.join(body->x.index, body->y.index);
    if (body->slides() && body->turns()) tied_groups_.join(body->x.index, body->angle.index);
  }
  tied_.assign(bodies_.empty() ? 0 : bodies_.back()->id + 1, false);
  for (Entry& entry : constraints_) {
    entry.constraint->measure();
    entry.freedom = -1;
    const auto tie = [&](int freedom) {
      if (entry.freedom < 0) entry.freedom = freedom;
      tied_groups_.join(entry.freedom, freedom);
    };
    for (std::size_t i = entry.first_row; i < entry.end_row; ++i) {
      Row& row = *step_.rows[i];
      row.jolt = row.work = row.overload = 0;
      row.for_plain_terms(row.line,
                          [&](const Freedom& freedom, double /*coefficient*/) { tie(freedom.index); });
      for (const Body* body : row.bodies) {
        if (body == nullptr || body->fixed()) continue;
        tie(number_of(*body));
        if (!is_casters_axle(row)) tied_[body->whole().id] = true;
      }
    }
  }
}

double Mechanics::fit_cushions() {
  if (cushions_.empty()) return 0;
  std::map<const Cushion*, double> overlaps;
  for (const Contact* contact : encounters_.contacts()) {
    if (const Cushion* cushion = contact->cushion())
      overlaps[cushion] = std::max(overlaps[cushion], contact->overlap());
  }
  double heat = 0;
  for (Cushion* cushion : cushions_) heat += cushion->fit(overlaps[cushion]);
  return heat;
}

void Mechanics::sort_into_mechanisms() {
  groups_ = tied_groups_;
  for (const Contact* contact : encounters_.contacts()) {
    const auto [a, b] = contact->bodies();
    if (!a->fixed() && !b->fixed()) groups_.join(number_of(*a), number_of(*b));
    if (contact->cushion() != nullptr)
      groups_.join(number_of(a->fixed() ? *b : *a), contact->cushion()->squeeze.index);
  }

  mechanism_of_.assign(step_.freedoms.size(), -1);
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
  for (const Entry& entry : constraints_) {
    if (entry.freedom < 0) continue;
    if (const Body* body = step_.rows[entry.first_row]->bodies[1];
        body != nullptr && encounters_.in_crowd(*body))
      continue;
    mechanism_for(entry.freedom)
        .add(*entry.constraint,
             std::span(step_.rows).subspan(entry.first_row, entry.end_row - entry.first_row));
  }
  for (Contact* contact : encounters_.contacts()) {
    const auto [a, b] = contact->bodies();
    mechanism_for(number_of(a->fixed() ? *b : *a)).add(*contact);
  }
  flying_.clear();
  for (Body* body : bodies_) {
    if (body->fixed() || encounters_.in_crowd(*body)) continue;
    const bool plain = std::ranges::all_of(
        body->freedoms(), [](const Freedom* it) { return it->fixed || (it->mass > 0 && it->force == 0); });
    if (plain && mechanism_of_[groups_.of(number_of(*body))] < 0) {
      flying_.push_back(body);
    } else if (Mechanism& mechanism = mechanism_for(number_of(*body)); body->outline) {
      mechanism.add(*body);
    }
  }
  for (int i = 0; i < std::ssize(step_.freedoms); ++i) {
    if (mechanism_of_[groups_.of(i)] >= 0) mechanism_for(i).add(*step_.freedoms[i]);
  }
}

Ledger Mechanics::move(bool rehearsal) {
  sort_into_mechanisms();
  for (Body* body : bodies_) body->excursion = body->way = 0;
  for (Contact* contact : encounters_.contacts()) contact->clear_jolts();
  for (Body* body : flying_) Mechanism::fly(*body);
  Ledger ledger;
  for (std::size_t i = 0; i < mechanism_count_; ++i) ledger += mechanisms_[i].advance(rehearsal);
  return ledger;
}

// Only the first, since that may relieve the others.
bool Mechanics::break_first_overloaded() {
  const auto rank = [](const Row& row) { return std::pair(row.overloaded_at, -row.overload); };
  const Row* first = nullptr;
  Constraint* owner = nullptr;
  for (const Entry& entry : constraints_) {
    for (std::size_t i = entry.first_row; i < entry.end_row; ++i) {
      const Row* row = step_.rows[i];
      if (row->overload == 0 || (first != nullptr && rank(*first) <= rank(*row))) continue;
      first = row;
      owner = entry.constraint;
    }
  }
  if (first != nullptr) owner->give_way(*first, first->overloaded_at);
  return first != nullptr;
}

void Mechanics::put_back() {
  for (std::size_t i = 0; i < before_.size(); ++i) *step_.freedoms[i] = before_[i];
  for (Row* row : step_.rows) {
    row->jolt = row->work = row->overload = 0;
    row->forget();
    row->trend.reset();
  }
  for (const Entry& entry : constraints_) {
    entry.constraint->elapsed = 0;
    entry.constraint->measure();
  }
  for (Contact* contact : encounters_.contacts()) contact->put_back();
}

void Mechanics::report(Part part, std::vector<Load>& loads) const {
  for (const Entry& entry : constraints_) entry.constraint->report(part, loads);
  encounters_.report(part, loads);
}

double Mechanics::strain() const {
  double most = 0;
  for (const Row* row : step_.rows) most = std::max(most, std::abs(row->violation()));
  for (const Contact* contact : encounters_.contacts()) {
    if (contact->cushion() == nullptr) most = std::max(most, contact->overlap());
  }
  return most;
}

void Mechanics::find_top_speed() {
  top_speed_ = 0;
  for (Body* body : bodies_) {
    if (!can_be_saved(*body)) top_speed_ = HUGE_VAL;
    for (const Freedom* freedom : body->freedoms()) top_speed_ = std::max(top_speed_, freedom->unrest());
  }
}

}  // namespace ropelab::engine
