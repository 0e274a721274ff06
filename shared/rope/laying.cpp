#include "rope/laying.hpp"

#include <optional>

namespace ropelab::engine {
namespace {

constexpr double rounding = 1e-4;  // In the places and angles of a file.
constexpr double longest_detour = 1.5;

bool crosses(const Body& table, Vec from, Vec to) {
  return enters_box(table.in_box(from), table.in_box(to), table.outline->half_size - Vec{0.002, 0.002});
}

// Takes a span round one or two of a table's corners, if that is not far out of its way.
bool bend_round(const Scenery& scenery, Route& route, std::size_t span, const Body& table) {
  std::vector<const Wheel*> corners;
  for (const Wheel& wheel : scenery.wheels) {
    if (&wheel.body() == &table) corners.push_back(&wheel);
  }
  std::optional<Route> best;
  double shortest = route.path() + (longest_detour - 1) * route.nodes[span].out.length;
  for (std::size_t first = 0; first < corners.size(); ++first) {
    for (const int sense : {1, -1}) {
      Route bent = route;
      for (std::size_t count = 1; count <= 2; ++count) {
        bent.bend(span + count - 1, *corners[(first + (count - 1) * (4 + sense)) % 4], sense);
        const auto nodes = std::span(bent.nodes).subspan(span, count + 1);
        const bool clear = std::ranges::none_of(nodes, [&](const Node& node) {
          return node.sweep < 0 || crosses(table, node.out.from, node.out.to);
        });
        if (clear && bent.path() < shortest) {
          shortest = bent.path();
          best = bent;
        }
      }
    }
  }
  if (best) route = *best;
  return best.has_value();
}

void pass_in_front(const Scenery& scenery, Route& route) {
  // Where tables overlap, the way round one leads through the next, and could do so for ever.
  std::size_t detours_left = 2 * route.span_count() * scenery.tables.size();
  for (std::size_t span = 0; span < route.span_count(); ++span) {
    for (const Body* table : scenery.tables) {
      const Span& out = route.nodes[span].out;
      if (route.ignores(table->piece) || !crosses(*table, out.from, out.to)) continue;
      if (!route.loop && detours_left > 0 && bend_round(scenery, route, span, *table)) {
        --detours_left;
      } else {
        route.in_front_of.push_back(table->piece);
      }
    }
  }
  for (const Wheel& wheel : scenery.wheels) {
    if (wheel.kind == Wheel::Kind::corner ||
        std::ranges::find(route.nodes, &wheel, &Node::wheel) != route.nodes.end())
      continue;
    for (std::size_t span = 0; span < route.span_count() && !route.ignores(wheel.piece()); ++span) {
      const Node& from = route.nodes[span];
      const bool tied = from.block == wheel.block || route.nodes[route.after(span)].block == wheel.block;
      if (!tied && distance_to_segment(from.out.from, from.out.to, wheel.now) < wheel.radius - rounding) {
        route.in_front_of.push_back(wheel.piece());
      }
    }
  }
}

bool needs_place_on_rim(const Node& end, const Node& next) {
  return end.rim != nullptr && next.wheel == end.rim &&
         std::abs(distance(end.centre, end.rim->now) - end.rim->radius) > rounding / 10;
}

// A belt is the middle lap of three, since by then the rope has forgotten where it began.
Route close_route(const Scenery& scenery, const std::vector<Vec>& line) {
  const auto laps = [&](int count) {
    std::vector<Vec> points;
    for (int lap = 0; lap < count; ++lap) points.insert(points.end(), line.begin(), line.end());
    points.push_back(line.front());
    return thread_route(scenery, points, false).nodes;
  };
  const std::vector<Node> three = laps(3);
  const auto per_lap =
      static_cast<std::ptrdiff_t>(three.size()) - static_cast<std::ptrdiff_t>(laps(2).size());
  if (per_lap < 2) return {scenery, {}, true};
  const auto first = three.begin() + (static_cast<std::ptrdiff_t>(three.size()) - per_lap) / 2;
  return {scenery, {first, first + per_lap}, true};
}

}  // namespace

void tie_to_rim(Node& end, const Wheel& wheel) {
  // A hair inside, so that the span to the wheel's own wrap has no length at all.
  const Vec local = (1 - 1e-9) * wheel.radius * unit(wheel.body().pose().to_local(end.centre));
  end.rim = &wheel;
  end.tie = {&wheel.body(), local};
  end.centre = end.tie.position();
}

Route lay_route(const Scenery& scenery, std::vector<Node> nodes, bool loop) {
  const std::size_t last = nodes.size() - 1;
  if (needs_place_on_rim(nodes[0], nodes[1]))
    nodes[0].centre = tangent(nodes[1].centre, nodes[1].radius(), nodes[2].centre, nodes[2].radius()).from;
  if (needs_place_on_rim(nodes[last], nodes[last - 1])) {
    const Node& before = nodes[last - 2];
    nodes[last].centre =
        tangent(before.centre, before.radius(), nodes[last].rim->now, nodes[last - 1].radius()).to;
  }
  for (Node* end : {&nodes.front(), &nodes.back()}) {
    if (end->rim != nullptr) tie_to_rim(*end, *end->rim);
  }
  Route route(scenery, std::move(nodes), loop);
  for (std::size_t i = 0; i < route.nodes.size(); ++i) {
    Node& node = route.nodes[i];
    if (node.wheel == nullptr) continue;
    const double turn = node.sense * angle_between(route.arriving(i).direction, node.out.direction);
    node.sweep += turn < -rounding ? turn + full_turn : turn;
  }
  pass_in_front(scenery, route);
  route.length = route.path();
  return route;
}

Route thread_route(const Scenery& scenery, const std::vector<Vec>& line, bool loop) {
  if (loop) return close_route(scenery, line);
  Route route(scenery, {Node::point(line.front()), Node::point(line.front())}, false);
  for (const Vec point : line) route.walk(route.nodes.size() - 1, point);
  return route;
}

}  // namespace ropelab::engine
