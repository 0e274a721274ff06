#include "rope/knots.hpp"

namespace ropelab::engine {
namespace {

constexpr double knot_sweep = full_turn - 1e-4;
constexpr double knot_lets_go = full_turn - 0.2;  // A little less, so that it does not flicker.
constexpr double drawing_speed = 1;
constexpr double most_misfit = 0.1;  // Metres of cord, between the shape and the route.

// The angle round a wrap's centre through which the route runs, from its section's start to that wrap.
double angle_before(const Route& route, const Section& section, std::size_t index) {
  const Vec centre = route.nodes[index].centre;
  double angle = 0;
  for (std::size_t i = section.first; i < index; ++i) {
    const Node& node = route.nodes[i];
    if (i > section.first) {
      angle += node.wheel == route.nodes[index].wheel
                   ? node.sense * node.sweep
                   : angle_between(route.arriving(i).to - centre, node.out.from - centre);
    }
    angle += angle_between(node.out.from - centre, node.out.to - centre);
  }
  return angle;
}

void take_hold(Route& route, std::size_t index, const std::vector<Particle>& cord) {
  Node& node = route.nodes[index];
  const Section& section = route.section_at(node.along);
  if (section.taut() || section.cord < 1e-6) return;
  const double earliest = section.start + (node.along - section.start) * section.path / section.cord;
  const double latest = earliest + section.slack();
  // A cord that comes back to the wheel the other way passes the same angles again.
  const auto within_reach = [&](double along) {
    return along > earliest - most_misfit && along < latest + most_misfit;
  };

  double angle = -angle_before(route, section, index);
  Vec last = route.nodes[section.first].out.from;
  double nearest = HUGE_VAL;
  double into_wrap = node.arc() / 2;
  for (const Particle& particle : cord) {
    if (particle.along < section.start || particle.along > section.start + section.cord) continue;
    angle += angle_between(last - node.centre, particle.at - node.centre);
    last = particle.at;
    const double arc = angle * node.radius();
    const double away = distance(particle.at, node.centre) + 0.01 * std::abs(arc - node.arc() / 2);
    if (arc < 0 || arc > node.arc() || away >= nearest || !within_reach(particle.along - arc)) continue;
    nearest = away;
    into_wrap = arc;
    node.along = particle.along - arc;
  }
  // A side that is held must not be stretched.
  if (!route.nodes[section.first].loose()) node.along = std::max(node.along, earliest);
  if (!route.nodes[section.last].loose()) node.along = std::min(node.along, latest);
  node.undrawn = {into_wrap, node.arc() - into_wrap};
}

// Ends a wrap `metres` early, and returns the wrap that is left over.
Node split_off(Node& wrap, double metres) {
  Node rest = wrap;
  rest.sweep = metres / wrap.wheel->radius;
  wrap.sweep -= rest.sweep;
  rest.along = wrap.leave();
  const Vec direction = turned(wrap.out.direction, heading(-wrap.sense * rest.sweep));
  const Vec at = wrap.centre - wrap.radius() * left_of(direction);
  wrap.out = {at, at, direction};
  return rest;
}

bool partly_drawn(const Node& node) { return node.knot && node.undrawn[0] + node.undrawn[1] > 0; }

}  // namespace

bool could_knot(const Node& node) {
  return node.wheel != nullptr && node.wheel->kind == Wheel::Kind::hub && !node.knot &&
         node.sweep >= knot_sweep;
}

Route knotted(Route route) {
  double straight = 0;
  for (std::size_t i = 0; i < route.span_count(); ++i) straight += route.nodes[i].out.length;
  const double spread = 1 + (route.length - route.path()) / std::max(straight, 1e-9);
  for (std::size_t i = 1; i < route.nodes.size(); ++i) {
    Node& node = route.nodes[i];
    node.along = route.nodes[i - 1].leave() + spread * route.nodes[i - 1].out.length;
    node.knot = could_knot(node);
  }
  undo_knots(route);
  return route;
}

void tie_knots(Route& route, const std::vector<Particle>& cord) {
  for (std::size_t i = 0; i < route.nodes.size(); ++i) {
    if (!could_knot(route.nodes[i])) continue;
    route.nodes[i].undrawn = {};
    take_hold(route, i, cord);
    route.nodes[i].knot = true;
    route.survey();
  }
}

void undo_knots(Route& route) {
  for (std::size_t i = 0; i < route.nodes.size(); ++i) {
    Node& node = route.nodes[i];
    if (node.knot) node.knot = node.wheel->kind == Wheel::Kind::hub && node.sweep >= knot_lets_go;
    node.knot = node.knot || route.wound_on(i);
  }
  route.survey();
}

void draw_knots_snug(Route& route) {
  for (Node& node : route.nodes) {
    for (double& metres : node.undrawn) metres = std::max(0.0, metres - drawing_speed * step_seconds);
  }
}

std::optional<Route> with_undrawn_parts(const Route& route) {
  if (std::ranges::none_of(route.nodes, partly_drawn)) return std::nullopt;
  Route split = route;
  split.nodes.clear();
  for (Node node : route.nodes) {
    if (!partly_drawn(node) || route.wound_on(1) || route.wound_on(route.nodes.size() - 2)) {
      split.nodes.push_back(node);
      continue;
    }
    const double fit = std::min(1.0, node.arc() / (node.undrawn[0] + node.undrawn[1]));
    Node after = split_off(node, fit * node.undrawn[1]);
    const Node drawn = split_off(node, node.arc() - fit * node.undrawn[0]);
    node.knot = after.knot = false;
    split.nodes.insert(split.nodes.end(), {node, drawn, after});
  }
  split.survey();
  return split;
}

}  // namespace ropelab::engine
