// A route's geometry: its spans, its sections, and the places of the cord on them.
#include "rope/route.hpp"

namespace ropelab::engine {

Span tangent(Vec from, double from_radius, Vec to, double to_radius, Vec last) {
  const Vec between = to - from;
  const double offset = to_radius - from_radius;
  const double square = dot(between, between);
  const double length = std::sqrt(std::max(0.0, square - offset * offset));
  // Of a point within a wheel the length is zero, and the direction is that of the rim.
  const double size = length > 0 ? square : std::abs(offset) * std::sqrt(square);
  const Vec direction = square > 1e-18 ? (length * between - offset * left_of(between)) / size : last;
  return {from - from_radius * left_of(direction), to - to_radius * left_of(direction), direction, length};
}

Node Node::point(Vec at) {
  Node node;
  node.centre = at;
  return node;
}

Node Node::wrap(const Wheel& wheel, int sense) {
  Node node = point(wheel.now);
  node.wheel = &wheel;
  node.sense = sense;
  node.angle = wheel.body().angle.position;
  return node;
}

bool overlaps(const Node& node, const Wheel& wheel) {
  const double apart = distance(node.centre, wheel.now);
  if (node.wheel == nullptr) return apart < wheel.radius - std::min(0.005, wheel.radius / 2);
  // A wheel that moves collides with tables, however hard it is pressed into one.
  const auto bumps = [](const Wheel& corner, const Wheel& other) {
    return corner.kind == Wheel::Kind::corner && other.body().slides();
  };
  const double own = node.wheel->radius;
  const bool solid = bumps(wheel, *node.wheel) || bumps(*node.wheel, wheel);
  return apart <
         own + wheel.radius - 0.4 * (solid ? std::max(own, wheel.radius) : std::min(own, wheel.radius));
}

bool wound_together(const Node& a, const Node& b) {
  return (a.rim != nullptr && a.rim == b.wheel) || (b.rim != nullptr && b.rim == a.wheel);
}

Route::Route(const Scenery& scenery, std::vector<Node> its_nodes, bool is_loop)
    : nodes(std::move(its_nodes)), loop(is_loop), scenery_(&scenery) {
  for (std::size_t i = 0; i < span_count(); ++i) {
    Node& from = nodes[i];
    const Node& to = nodes[after(i)];
    from.out = tangent(from.centre, from.radius(), to.centre, to.radius(), from.out.direction);
  }
}

// As a span turns, it winds on to one of its wheels and off the other.
void Route::aim(std::size_t span) {
  Node& from = nodes[span];
  Node& to = nodes[after(span)];
  const Span old = from.out;
  from.out = tangent(from.centre, from.radius(), to.centre, to.radius(), old.direction);
  from.out.tension = old.tension;
  from.out.jolt = old.jolt;
  if (from.wheel == nullptr && to.wheel == nullptr) return;
  const double turn = angle_between(old.direction, from.out.direction);
  from.sweep += from.sense * turn;
  to.sweep -= to.sense * turn;
  to.along += to.radius() * turn;
}

void Route::bend(std::size_t span, const Wheel& wheel, int sense) {
  Node wrap = Node::wrap(wheel, sense);
  wrap.out = nodes[span].out;
  nodes.insert(nodes.begin() + static_cast<std::ptrdiff_t>(span + 1), wrap);
  aim(span);
  aim(span + 1);
}

void Route::erase(std::size_t index) {
  const Node gone = nodes[index];
  nodes.erase(nodes.begin() + static_cast<std::ptrdiff_t>(index));
  Node& to = nodes[index];
  const Vec arrival = gone.out.direction;
  const double sweep = to.sweep;
  const double along = to.along;
  aim(index - 1);
  const double turn = angle_between(arrival, nodes[index - 1].out.direction);
  to.sweep = sweep - to.sense * turn;
  to.along = along + to.radius() * turn;
}

double Route::path() const {
  double sum = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i)
    sum += nodes[i].arc() + (i < span_count() ? nodes[i].out.length : 0);
  return sum;
}

bool Route::wound_on(std::size_t index) const {
  const Wheel* wheel = nodes[index].wheel;
  return wheel != nullptr && ((index == 1 && nodes.front().rim == wheel) ||
                              (index + 2 == nodes.size() && nodes.back().rim == wheel));
}

void Route::survey() {
  sections_.clear();
  if (loop) {
    nodes[0].along -= length * std::floor(nodes[0].along / length);
    for (std::size_t i = 1; i < nodes.size(); ++i)
      nodes[i].along = nodes[i - 1].leave() + nodes[i - 1].out.length;
    sections_.push_back({.last = nodes.size(), .start = nodes[0].along, .cord = length, .path = length});
    return;
  }
  nodes.front().along = 0;
  nodes.back().along = length;
  if (Node& wrap = nodes[1]; wrap.wheel != nullptr && wrap.wheel == nodes.front().rim) wrap.along = 0;
  if (Node& wrap = nodes[nodes.size() - 2]; wrap.wheel != nullptr && wrap.wheel == nodes.back().rim) {
    wrap.along = length - wrap.arc();
  }

  Section section;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    section.path += nodes[i - 1].out.length;
    if (!nodes[i].grips()) {
      nodes[i].along = section.path;
      section.path += nodes[i].arc();
      continue;
    }
    section.last = i;
    section.start = nodes[section.first].leave();
    section.cord = nodes[i].along - section.start;
    section.tail = nodes[section.first].loose() || nodes[i].loose();
    const double spread = section.path > 0 ? section.cord / section.path : 0;
    for (std::size_t j = section.first + 1; j < i; ++j)
      nodes[j].along = section.start + spread * nodes[j].along;
    sections_.push_back(section);
    section = {.first = i};
  }
}

const Section& Route::section_at(double along) const {
  for (const Section& section : sections_) {
    if (along <= section.start + section.cord) return section;
  }
  return sections_.back();
}

namespace {

// A node, and the metres of path from where the rope arrives at it.
struct Offset {
  std::size_t node;
  double metres;
  double spread = 1;  // Metres of path to one of cord.
};

Offset locate(const Route& route, double along) {
  const std::vector<Node>& nodes = route.nodes;
  if (route.loop) along -= route.length * std::floor((along - nodes[0].along) / route.length);
  std::size_t index = 0;
  while (index + 1 < route.span_count() && nodes[index + 1].along <= along) ++index;
  const Node& node = nodes[index];
  const double metres = along - node.along;
  if (route.loop || (node.knot && metres <= node.arc())) return {index, metres};

  const Section& section = route.section_at(along);
  const double spread = section.cord > 1e-12 ? section.path / section.cord : 1;
  const double gripped = node.knot ? node.arc() : 0;
  return {index, std::min(gripped + spread * (metres - gripped), node.arc() + node.out.length), spread};
}

}  // namespace

Place Route::place(double along) const {
  const auto [index, metres, spread] = locate(*this, along);
  const Node& node = nodes[index];
  const double beyond = metres - node.arc();
  if (beyond >= 0 || node.wheel == nullptr) {
    return {node.out.from + beyond * node.out.direction, node.out.direction, spread,
            spread > 0 ? along + (node.out.length - beyond) / spread : along};
  }
  const Vec direction = turned(node.out.direction, heading(beyond / node.radius()));
  return {node.centre - node.radius() * left_of(direction), direction, spread, along};
}

std::size_t Route::pinch(double along) {
  const auto [index, metres, spread] = locate(*this, along);
  const Place at = place(along);
  Node point = Node::point(at.at);
  point.along = along;
  point.out = nodes[index].out;
  std::vector<Node> added{point};
  if (Node& wrap = nodes[index]; wrap.wheel != nullptr && metres < wrap.arc()) {
    Node& rest = added.emplace_back(wrap);
    wrap.sweep = metres / wrap.wheel->radius;
    rest.sweep -= wrap.sweep;
    rest.along = along;
    wrap.out.direction = added[0].out.direction = at.direction;
  }
  nodes.insert(nodes.begin() + static_cast<std::ptrdiff_t>(index + 1), added.begin(), added.end());
  aim(index);
  aim(index + 1);
  return index + 1;
}

}  // namespace ropelab::engine
