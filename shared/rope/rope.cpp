#include "rope/rope.hpp"

#include <atomic>
#include <thread>

#include "base/guards.hpp"
#include "base/limits.hpp"
#include "rope/knots.hpp"

namespace ropelab::engine {
namespace {

constexpr double hand_room = 0.03;
constexpr double most_tail_stretch = 0.06;
constexpr double rolling_loss = 0.02;  // m/s^2, of a wheel under slack cord, so that the two come to rest.
constexpr double least_load = 1e-3;
constexpr std::size_t ropes_per_job = 8;
constexpr std::size_t ropes_per_thread = 64;  // Fewer would not repay starting it.

Route checked(Route route) {
  undo_knots(route);
  return route;
}

double shortfall(const Route& route) {
  double sum = 0;
  for (const Section& section : route.sections()) sum += std::max(0.0, -section.slack());
  return sum;
}

void drop_hands(Route& route) {
  for (std::size_t i = 1; i + 1 < route.nodes.size(); ++i) {
    if (!route.nodes[i].hand) continue;
    route.let_go(i);
    i = 0;
  }
  undo_knots(route);
}

}  // namespace

Rope::Rope(Scenery& scenery, Route route, Fibre fibre)
    : Cord(scenery, knotted(std::move(route)), 0, fibre), shape_(scenery, route_) {
  shape_.hang(route_);
}

Rope::Rope(Scenery& scenery, const CordState& state, Fibre fibre, bool refit)
    : Cord(scenery, checked(state.route), 0, fibre), shape_(scenery, route_) {
  for (const std::vector<Particle>& stretch : state.slack) shape_.set(stretch);
  const std::vector<Section> before = route_.sections();
  const double path = route_.path();
  route_.catch_up();
  route_.survey();
  if (refit && std::abs(route_.path() - path) > 1e-9) fit_to_moved_bodies(before);
  undo_knots(route_);
}

void Rope::fit_to_moved_bodies(const std::vector<Section>& before) {
  std::vector<Particle> cord = shape_.particles();
  const double old_length = route_.length;
  double added = 0;
  for (std::size_t i = 0; i < route_.sections().size(); ++i) {
    const Section& section = route_.sections()[i];
    const bool was_taut = before.size() == route_.sections().size() && before[i].taut();
    const bool short_of_cord = !section.tail && section.slack() < 0;
    if (!fibre().stretches() && (was_taut || short_of_cord)) added -= section.slack();
    route_.nodes[section.last].along += added;
  }
  // Ends that were brought together keep a little slack between them.
  route_.length = std::max(old_length + added, std::min(old_length, limits::least_rope_metres));
  route_.survey();

  shape_ = Shape(scenery_, route_);
  for (Particle& particle : cord) particle.along *= route_.length / old_length;
  shape_.set(cord);
  for (int round = 0; round < 24; ++round) {
    if (round < 4) shape_.still();
    shape_.step(route_);
    follow_loose_ends();
  }
  shape_.still();
}

void Rope::gather(Gathering& step) {
  Cord::gather(step);
  fenders_[0].gather(scenery_, route_, route_.nodes.front(), step);
  fenders_[1].gather(scenery_, route_, route_.nodes.back(), step);
  drags_.clear();
  for (const Shape::Drag& drag : shape_.drags()) {
    const auto knot_on_it = [&](const Node& node) { return node.wheel == drag.wheel && node.knot; };
    if (!scenery_.idle(*drag.wheel) || std::ranges::any_of(route_.nodes, knot_on_it)) continue;
    Row& row = add_drag(*drag.wheel);
    row.speed =
        drag.speed - std::clamp(drag.speed, -rolling_loss * step_seconds, rolling_loss * step_seconds);
    row.limit = drag.force;
    row.supplies = row.speed != 0;
  }
  // With one tie or none it can carry no load, and so even a winch may lose to it.
  const bool dangles =
      std::ranges::count_if(route_.nodes, [](const Node& node) { return node.tie.body != nullptr; }) < 2;
  for (std::size_t i = 0; i < route_.nodes.size(); ++i) {
    const Node& node = route_.nodes[i];
    const Wheel* gripped = node.knot && !route_.wound_on(i) ? node.wheel : node.rim;
    if (gripped == nullptr || scenery_.loaded(*gripped) || (gripped->winch && !dangles)) continue;
    Row& row = add_drag(*gripped);
    row.limit = gripped->body().turns() ? rolling_loss * row.own_mass() : 0;
  }
  for (Row& row : drags_) step.rows.push_back(&row);
}

Row& Rope::add_drag(const Wheel& wheel) {
  Row& row = drags_.emplace_back(Row::Law::drive);
  row.add(wheel.body().angle, wheel.radius);
  return row;
}

void Rope::measure() {
  Cord::measure();
  for (Fender& fender : fenders_) fender.measure();
}

void Rope::settle(bool rehearsal) {
  strands_.record(route_);
  for (std::size_t i = 1; i + 1 < route_.nodes.size(); ++i) {
    const Node& node = route_.nodes[i];
    if (node.wheel != nullptr && std::max(route_.arriving(i).tension, node.out.tension) > least_load)
      scenery_.mark_loaded(*node.wheel);
  }
  if (rehearsal) return;
  for (const Row& row : drags_) work_ += row.work;
  const auto layout = [&] { return std::pair(route_.nodes.size(), route_.sections().size()); };
  const auto before = layout();
  route_.follow();
  undo_knots(route_);
  // They follow a step late: a knot grows as its tail goes round, and the shape must see that before it
  // shows.
  follow_loose_ends();
  if (std::ranges::any_of(route_.nodes, could_knot)) tie_knots(route_, trace());
  draw_knots_snug(route_);
  misfit_ = fibre().stretches() && layout() != before ? stored_energy() - strands_.stored() : 0;
}

void Rope::drape() {
  as_shaped(route_, [&](const Route& route) { shape_.step(route); });
}

void drape(std::span<Rope* const> ropes, unsigned threads) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t first = 0; (first = next.fetch_add(ropes_per_job)) < ropes.size();) {
      for (Rope* rope : ropes.subspan(first, std::min(ropes_per_job, ropes.size() - first))) rope->drape();
    }
  };
  const auto awake = std::ranges::count_if(ropes, [](const Rope* rope) { return !rope->asleep(); });
  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(threads, awake / ropes_per_thread))
    helpers.emplace_back(work);
  work();
}

void Rope::follow_loose_ends() {
  if (!route_.nodes.front().loose() && !route_.nodes.back().loose()) return;
  // An end that sleeps still gives way to a wheel, a step before its shape wakes.
  for (const bool end_a : {true, false}) {
    const std::size_t end = end_a ? 0 : route_.nodes.size() - 1;
    if (route_.nodes[end].loose())
      route_.walk(end, shape_.asleep() ? route_.nodes[end].centre : shape_.end(end_a));
  }
  undo_knots(route_);
  draw_in_tails(most_tail_stretch);
}

// One that was snatched faster than its shape could follow, or was stretched until it came loose.
void Rope::draw_in_tails(double most_stretch) {
  for (const bool end_a : {true, false}) {
    const auto tail = [&] { return end_a ? route_.sections().front() : route_.sections().back(); };
    if (!(end_a ? route_.nodes.front() : route_.nodes.back()).loose() || tail().slack() > -most_stretch)
      continue;
    route_.reel(end_a, -tail().slack());
    undo_knots(route_);
    if (!fibre().stretches()) fire(Guard::whip);
    shape_.lay(route_, tail());
    shape_.wake();
  }
}

// On slack rope the new point starts at a grip and walks along the shape, and so passes each wheel on
// the side that the cord does.
std::size_t Rope::pinch(Route& route, double along, const std::vector<Particle>& cord) const {
  const Section& live = route_.section_at(along);
  if (Shape::lies_on_route(live) || along < live.start) return route.pinch(along);
  const Section section = route.section_at(along);
  Node point = Node::point(route.nodes[section.first].out.from);
  point.out = route.nodes[section.first].out;
  point.along = along;
  std::size_t index = section.first + 1;
  route.nodes.insert(route.nodes.begin() + static_cast<std::ptrdiff_t>(index), point);
  route.nodes[section.first].out.to = point.centre;
  route.nodes[section.first].out.length = 0;
  for (const Particle& particle : cut_out(cord, section.start, along)) index = route.walk(index, particle.at);
  return index;
}

std::optional<double> Rope::hold(std::uint32_t hand, double along, Body& fingers) {
  if (fibre().stretches()) draw_in_tails(0);
  std::optional<std::size_t> index;
  if (along < hand_room && route_.nodes.front().loose()) index = 0;
  if (along > route_.length - hand_room && route_.nodes.back().loose()) index = route_.nodes.size() - 1;
  if (!index) {
    // The nearest place that is clear of the ends and the other hands.
    std::pair best(HUGE_VAL, 0.0);
    double last = 0;
    for (const Node& node : std::span(route_.nodes).subspan(1)) {
      if (node.wheel != nullptr) continue;
      if (node.along - last >= 2 * hand_room) {
        const double place = std::clamp(along, last + hand_room, node.along - hand_room);
        best = std::min(best, std::pair(std::abs(place - along), place));
      }
      last = node.along;
    }
    if (std::isinf(best.first)) return std::nullopt;
    // Among wheels that overlap, the shape may not lie as the route does. A hand there would stretch the
    // cord.
    const Route before = route_;
    index = pinch(route_, best.second, trace());
    route_.survey();
    if (shortfall(route_) > shortfall(before) + hand_room) {
      route_ = before;
      index = route_.pinch(best.second);
    }
  }
  Node& node = route_.nodes[*index];
  fingers.place(node.centre);
  fingers.launch(shape_.velocity_at(node.along));
  node.tie = {&fingers, {}};
  node.hand = hand;
  const double held = node.along;
  undo_knots(route_);
  shape_.wake();
  return held;
}

void Rope::let_go(std::uint32_t hand) {
  const auto node = std::ranges::find(route_.nodes, std::optional(hand), &Node::hand);
  node->tie = {};
  node->hand.reset();
  if (node != route_.nodes.begin() && node + 1 != route_.nodes.end())
    route_.let_go(node - route_.nodes.begin());
  undo_knots(route_);
  shape_.wake();
}

std::vector<Particle> Rope::trace() const {
  std::vector<Particle> cord;
  as_shaped(route_, [&](const Route& route) { cord = shape_.trace(route); });
  return cord;
}

// A stretch is off the written route if it is slack there, or if a hand draws it away from there.
CordState Rope::state() const {
  CordState state{route_, {}};
  drop_hands(state.route);
  std::vector<std::pair<double, double>> stretches;
  const auto collect = [&](const Route& route) {
    for (const Section& section : route.sections()) {
      const bool held = route.nodes[section.first].hand || route.nodes[section.last].hand;
      if (section.cord > 1e-6 && (held || !Shape::lies_on_route(section)))
        stretches.emplace_back(section.start, section.start + section.cord);
    }
  };
  as_shaped(state.route, collect);
  as_shaped(route_, collect);
  // Dropping a hand can undo a knot, move one or make one.
  const auto collect_knots = [&](const Route& route, const Route& other) {
    for (const Node& node : route.nodes) {
      const auto same = [&](const Node& twin) {
        return twin.knot && twin.wheel == node.wheel && twin.sense == node.sense &&
               distance(route.place(node.leave()).at, other.place(node.leave()).at) < 1e-3 &&
               distance(route.place(node.along).at, other.place(node.along).at) < 1e-3;
      };
      if (node.knot && node.arc() > 1e-6 && std::ranges::none_of(other.nodes, same))
        stretches.emplace_back(std::max(0.0, node.along), std::min(node.leave(), route.length));
    }
  };
  collect_knots(route_, state.route);
  collect_knots(state.route, route_);
  if (stretches.empty()) return state;

  std::ranges::sort(stretches);
  const std::vector<Particle> cord = trace();
  for (auto next = stretches.begin(); next != stretches.end();) {
    auto [from, to] = *next;
    for (; next != stretches.end() && next->first < to + 1e-9; ++next) to = std::max(to, next->second);
    state.slack.push_back(cut_out(cord, from, to));
  }
  return state;
}

bool Rope::can_be_saved() const {
  const auto tame = [](const Particle& particle) {
    return shorter_than(2 * particle.at, limits::saved_metres) &&
           shorter_than(2 * particle.velocity, limits::saved_speed);
  };
  return Cord::can_be_saved() && (asleep() || std::ranges::all_of(shape_.particles(), tame));
}

std::vector<CordState> Rope::parts(const std::vector<double>& cuts) const {
  const std::vector<Particle> cord = trace();
  Route route = route_;
  for (const double along : cuts) {
    pinch(route, along, cord);
    route.survey();
  }
  drop_hands(route);
  return split(route, cord);
}

}  // namespace ropelab::engine
