// How a route changes as things move: it wraps the wheels that it meets, and unwraps those that it leaves.
#include "rope/route.hpp"

namespace ropelab::engine {
namespace {

constexpr double walking_stride = 0.01;
constexpr double clearance = 1e-4;  // Between a walking point and a wheel.
constexpr double least_overlap = 1e-7;
constexpr double same_place = 1e-5;
constexpr int most_strides = 8000;
constexpr double most_detour = 2;  // An end that is caught on something stops trying.
constexpr int most_nested_bends = 2;

bool concentric(const Wheel* a, const Wheel* b) {
  return a != nullptr && b != nullptr && distance(a->now, b->now) < same_place;
}

// A wheel that touches a wrap on another does not bend it.
bool only_pressed_on(const Node& before, const Node& wrap, const Node& next) {
  return wrap.wheel != nullptr && before.wheel != nullptr && before.wheel == next.wheel &&
         before.sense == next.sense && wrap.sweep < 0.5 &&
         before.out.length + wrap.out.length < walking_stride;
}

// Once what parted them has gone, two wraps of a wheel are one, which may be long enough for a knot.
void join_twin_wraps(std::vector<Node>& nodes) {
  const auto twins = [](const Node& a, const Node& b) {
    return a.wheel != nullptr && a.wheel == b.wheel && a.sense == b.sense && !a.knot && !b.knot;
  };
  for (auto first = nodes.begin(); (first = std::adjacent_find(first, nodes.end(), twins)) != nodes.end();) {
    first->sweep += first[1].sweep;
    first->out = first[1].out;
    nodes.erase(first + 1);
  }
}

// Indices shift as wraps come and go, but the points stay in order.
std::size_t points_before(const std::vector<Node>& nodes, std::size_t index) {
  return std::count_if(nodes.begin(), nodes.begin() + static_cast<std::ptrdiff_t>(index),
                       [](const Node& node) { return node.wheel == nullptr; });
}

std::size_t point_number(const std::vector<Node>& nodes, std::size_t number) {
  std::size_t index = 0;
  while (nodes[index].wheel != nullptr || number-- > 0) ++index;
  return index;
}

// A place that lies in a table is taken out by the nearest face.
Vec outside_table(const Body& table, Vec at) {
  const Vec half = table.outline->half_size + Vec{clearance, clearance};
  Vec local = table.in_box(at);
  const Vec depth{half.x - std::abs(local.x), half.y - std::abs(local.y)};
  if (depth.x <= 0 || depth.y <= 0) return at;
  local = depth.x < depth.y ? Vec{std::copysign(half.x, local.x), local.y}
                            : Vec{local.x, std::copysign(half.y, local.y)};
  return table.pose().to_world(local + table.outline->centre);
}

// Where to head for: the goal, or else the corner of the table that is the shortest way to it.
Vec round_table(const Body& table, Vec from, Vec goal) {
  const Vec half = table.outline->half_size;
  // A tie may dip into the table, and then comes and goes by the nearest face.
  const auto surfaced = [&](Vec at) {
    const Vec local = table.in_box(at);
    const bool inside = std::abs(local.x) < half.x && std::abs(local.y) < half.y;
    return inside ? table.in_box(outside_table(table, at)) : local;
  };
  const Vec start = surfaced(from);
  const Vec end = surfaced(goal);
  if (!enters_box(start, end, half)) return goal;
  const Vec far = half + Vec{clearance, clearance};
  const std::array corners{far, Vec{-far.x, far.y}, Vec{-far.x, -far.y}, Vec{far.x, -far.y}};
  const auto leg = [&](Vec a, Vec b) { return enters_box(a, b, half) ? HUGE_VAL : distance(a, b); };
  double shortest = HUGE_VAL;
  // The whole way counts, or a point that had just passed a corner would be drawn back to it.
  for (const Vec first : corners) {
    if (distance(start, first) < same_place) continue;
    for (const Vec last : corners) {
      const double way = leg(start, first) + leg(first, last) + leg(last, end);
      if (way >= shortest) continue;
      shortest = way;
      goal = table.pose().to_world(first + table.outline->centre);
    }
  }
  return goal;
}

}  // namespace

bool Route::passes(std::size_t span, const Wheel& wheel) const {
  for (const Node* node : {&nodes[span], &nodes[after(span)]}) {
    if (node->block == wheel.block || node->rim == &wheel || overlaps(*node, wheel)) return true;
  }
  return ignores(wheel.piece());
}

// Of the sheaves on one axle, a rope being threaded takes one that it is not yet on.
const Wheel& Route::sheave_for(std::size_t span, const Wheel& touched) const {
  for (const auto& [point, beyond] : {std::pair(span, span - 1), std::pair(span + 1, span + 2)}) {
    if (nodes[point].wheel == nullptr && beyond < nodes.size() && concentric(nodes[beyond].wheel, &touched)) {
      return *nodes[beyond].wheel;
    }
  }
  for (const Wheel& wheel : scenery_->wheels) {
    if (concentric(&wheel, &touched) && wheel.radius == touched.radius && !ignores(wheel.piece()) &&
        std::ranges::find(nodes, &wheel, &Node::wheel) == nodes.end()) {
      return wheel;
    }
  }
  return touched;
}

// Wraps the wheels that a span has run into or, however thin they are, swept across.
bool Route::catch_wheels(std::size_t span, const Span& old, bool wheels_moved, int depth) {
  struct Catch {
    double place;
    const Wheel* wheel;
    int sense;
  };
  const Span now = nodes[span].out;
  Bounds bounds;
  for (const Vec point : {old.from, old.to, now.from, now.to}) bounds.include(point);

  std::vector<Catch> catches;
  scenery_->near(bounds, 0, [&](const Wheel& wheel) {
    const Vec before = wheels_moved ? wheel.before : wheel.now;
    const Vec offset = unturned(wheel.now - now.from, now.direction);
    int sense =
        swept_over_origin(old.from - before, old.to - before, now.from - wheel.now, now.to - wheel.now);
    if (sense == 0 && offset.x > 0 && offset.x < now.length &&
        std::abs(offset.y) < wheel.radius - least_overlap) {
      sense = offset.y > 0 ? 1 : -1;
    }
    if (sense == 0 || passes(span, wheel)) return;
    const auto twin =
        std::ranges::find_if(catches, [&](const Catch& other) { return concentric(other.wheel, &wheel); });
    if (twin == catches.end()) {
      catches.push_back({offset.x, &wheel, sense > 0 ? 1 : -1});
    } else if (wheel.radius > twin->wheel->radius) {
      twin->wheel = &wheel;
    }
  });
  if (catches.empty()) return false;
  std::ranges::stable_sort(catches, {}, &Catch::place);
  for (std::size_t i = 0; i < catches.size(); ++i)
    bend(span + i, sheave_for(span + i, *catches[i].wheel), catches[i].sense);
  // Being bent is a move of its own, which can sweep across a table's corner.
  const auto unbent = [&](Vec at) { return now.from + dot(at - now.from, now.direction) * now.direction; };
  for (std::size_t i = catches.size() + 1; depth < most_nested_bends && i-- > 0;) {
    const Span& bent = nodes[span + i].out;
    catch_wheels(span + i, {unbent(bent.from), unbent(bent.to)}, false, depth + 1);
  }
  return true;
}

// A winch that has run out winds its rope on again the other way.
bool Route::catch_own_rim() {
  for (const bool at_a : {true, false}) {
    const Node& end = at_a ? nodes.front() : nodes.back();
    const std::size_t span = at_a ? 0 : nodes.size() - 2;
    if (end.rim == nullptr || nodes[at_a ? 1 : span].wheel == end.rim) continue;
    const Vec inward = unturned(end.rim->now - end.centre, nodes[span].out.direction);
    if ((at_a ? inward.x : -inward.x) < least_overlap) continue;
    bend(span, *end.rim, inward.y > 0 ? 1 : -1);
    nodes[span + 1].knot = true;
    return true;
  }
  return false;
}

void Route::tidy() {
  if (loop) return;
  for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
    if (only_pressed_on(nodes[i - 1], nodes[i], nodes[i + 1])) return merge_round(i);
  }
  for (int round = 0; round < 16; ++round) {
    bool changed = false;
    // The wrap that has been left furthest goes first, since losing it may save its neighbours.
    for (std::size_t left = nodes.size(); left > 0; --left) {
      const auto worst = std::ranges::min_element(nodes, {}, &Node::sweep);
      if (worst->sweep >= -1e-9) break;
      const std::size_t span = worst - nodes.begin() - 1;
      const Span kink{nodes[span].out.to, worst->out.from};
      erase(span + 1);
      catch_wheels(span, kink, false);  // Straightening is a move too.
      changed = true;
    }
    changed = catch_own_rim() || changed;
    join_twin_wraps(nodes);
    if (round > 0 || changed) {
      for (std::size_t span = span_count(); span-- > 0;)
        changed |= catch_wheels(span, Span(nodes[span].out), false);
    }
    if (!changed) return;
  }
}

void Route::sweep_spans(std::size_t first, std::size_t last, bool wheels_moved) {
  for (std::size_t span = last; span-- > first;) {
    const Span old = nodes[span].out;
    aim(span);
    if (!loop) catch_wheels(span, old, wheels_moved);
  }
  tidy();
}

// A tie that cut a table's corner within the step goes round it, or else its rope would go through.
void Route::follow() {
  bool detoured = false;
  for (Node& node : nodes) {
    if (node.wheel != nullptr) {
      const double angle = node.wheel->body().angle.position;
      if (node.knot) node.along -= node.radius() * (angle - node.angle);
      node.angle = angle;
      node.centre = node.wheel->now;
    } else if (!node.loose()) {
      const Vec goal = node.tie.position();
      const Vec corner = round_tables(node.centre, goal);
      node.centre = distance(corner, goal) <= distance(node.centre, goal) ? corner : goal;
      detoured = detoured || node.centre != goal;
    }
  }
  sweep_spans(0, span_count(), true);
  if (detoured) catch_up();
}

void Route::catch_up() {
  const auto goal = [](const Node& node) {
    if (node.wheel != nullptr) return node.wheel->now;
    return node.loose() ? node.centre : node.tie.position();
  };
  const auto next = [&](const Node& node) {
    return node.wheel != nullptr ? goal(node) : round_tables(node.centre, goal(node));
  };
  for (int round = 0; round < most_strides; ++round) {
    double furthest = 0;
    for (const Node& node : nodes) furthest = std::max(furthest, distance(node.centre, next(node)));
    const bool direct = std::ranges::equal(nodes, nodes, {}, next, goal);
    for (Node& node : nodes)
      node.centre = mix(node.centre, next(node), furthest > walking_stride ? walking_stride / furthest : 1);
    sweep_spans(0, span_count(), false);
    if (direct && furthest <= walking_stride) return;
  }
}

Vec Route::round_tables(Vec from, Vec goal) const {
  for (const Body* table : scenery_->tables) {
    if (!ignores(table->piece)) goal = round_table(*table, from, goal);
  }
  return goal;
}

Vec Route::outside_wheels(const Node& point, Vec at) const {
  scenery_->near({at, at}, walking_stride, [&](const Wheel& wheel) {
    const double reach = wheel.radius + clearance;
    const Vec offset = at - wheel.now;
    if (dot(offset, offset) < reach * reach && !ignores(wheel.piece())) {
      at = wheel.now + reach * unit(offset, unit(point.centre - wheel.now));
    }
  });
  for (const Body* table : scenery_->tables) {
    if (!ignores(table->piece)) at = outside_table(*table, at);
  }
  return at;
}

std::size_t Route::walk(std::size_t index, Vec to) {
  const std::size_t number = points_before(nodes, index);
  const Vec goal = outside_wheels(nodes[index], to);
  const int strides =
      std::min(most_strides, 4 + static_cast<int>(4 * distance(nodes[index].centre, goal) / walking_stride));
  for (int round = 0; round < strides && nodes[index].centre != goal; ++round) {
    Node& point = nodes[index];
    const Vec next = round_tables(point.centre, goal);
    const bool arrives = distance(point.centre, next) <= walking_stride;
    point.centre =
        arrives ? next : outside_wheels(point, point.centre + walking_stride * unit(next - point.centre));
    sweep_spans(index > 0 ? index - 1 : 0, std::min(index + 1, span_count()), false);
    index = point_number(nodes, number);
  }
  return index;
}

void Route::reel(bool end_a, double metres) {
  const double wanted = path() - metres;
  double way_left = most_detour * (metres + 1);
  for (int round = 0; round < most_strides && way_left > 0 && path() > wanted + clearance; ++round) {
    const std::size_t end = end_a ? 0 : nodes.size() - 1;
    const Span& span = end_a ? nodes[0].out : arriving(end);
    const Wheel* wheel = nodes[end_a ? 1 : end - 1].wheel;
    const double room = wheel != nullptr ? std::max(span.length, 0.3 * wheel->radius) : span.length;
    if (room < clearance) return;
    const double before = path();
    const double pull = std::min(before - wanted, room);
    way_left -= pull;
    const std::size_t count = nodes.size();
    walk(end, nodes[end].centre + (end_a ? 1 : -1) * pull * span.direction);
    if (before - path() > 0.01 * pull || nodes.size() != count) continue;
    // It is caught between two wheels that overlap, and so slips off the one that it wraps.
    const std::size_t wrap = end_a ? 1 : end - 1;
    if (nodes[wrap].wheel == nullptr || wound_on(wrap)) return;
    nodes[end].centre = end_a ? nodes[wrap].out.from : arriving(wrap).to;
    erase(wrap);
    tidy();
  }
}

// A point that has come to lie on a wheel, between two wraps of it, leaves one wrap.
void Route::merge_round(std::size_t index) {
  Node& first = nodes[index - 1];
  const Node& second = nodes[index + 1];
  const double between = first.sense * angle_between(first.out.direction, nodes[index].out.direction);
  if (second.knot && !first.knot) first.along = second.along - first.wheel->radius * (first.sweep + between);
  first.knot = first.knot || second.knot;
  first.sweep += between + second.sweep;
  first.out = second.out;
  const auto point = nodes.begin() + static_cast<std::ptrdiff_t>(index);
  nodes.erase(point, point + 2);
  aim(index - 1);
  tidy();
}

// A bight unwinds from its tip. That hops along the rim, and so gets past a wheel that touches its own.
std::size_t Route::unwind_bight(std::size_t index) {
  const Node& wrap = nodes[index - 1];
  const std::size_t number = points_before(nodes, index);
  const double hop = std::min({0.3, wrap.sweep + 0.001, nodes[index + 1].sweep + 0.001});
  const Vec arm = turned(unit(wrap.out.from - wrap.centre), heading(-hop * wrap.sense));
  nodes[index].centre = wrap.centre + (wrap.wheel->radius + clearance) * arm;
  sweep_spans(index - 1, index + 1, false);
  return point_number(nodes, number);
}

void Route::let_go(std::size_t index) {
  for (int round = 0; round < most_strides; ++round) {
    const Node& before = nodes[index - 1];
    const Node& point = nodes[index];
    const Node& next = nodes[index + 1];
    Vec goal = mix(before.out.from, point.out.to, share_along(before.out.from, point.out.to, point.centre));
    if (concentric(before.wheel, next.wheel)) {
      const double radius = before.wheel->radius;
      const bool close = std::min(before.out.length, point.out.length) < 0.6 * radius;
      if (close && before.sense == next.sense) return merge_round(index);
      if (close) {
        index = unwind_bight(index);
        continue;
      }
      if (before.sense != next.sense) goal = before.out.from;
    } else if (distance(goal, point.centre) < 2 * clearance) {
      // On a rim the rope can still be folded back on itself. The fold then runs out along the next span.
      const bool folded = before.wheel != nullptr && dot(before.out.direction, point.out.direction) < 0;
      if (!folded || (next.wheel == nullptr && point.out.length < 2 * clearance)) break;
      goal = next.wheel == nullptr ? next.centre : point.centre + walking_stride * point.out.direction;
    }
    index = walk(index, point.centre + at_most(goal - point.centre, walking_stride));
  }
  // What is left of a bight must not be joined through its wheel.
  if (concentric(nodes[index - 1].wheel, nodes[index + 1].wheel) &&
      nodes[index - 1].sense != nodes[index + 1].sense) {
    const bool first_goes = nodes[index - 1].sweep < nodes[index + 1].sweep;
    erase(first_goes ? --index : index + 1);
  }
  erase(index);
  for (std::size_t span = span_count(); span-- > 0;) catch_wheels(span, Span(nodes[span].out), false);
  tidy();
}

}  // namespace ropelab::engine
