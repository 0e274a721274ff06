#include "rope/strands.hpp"

#include "mechanics/system.hpp"

namespace ropelab::engine {
namespace {

constexpr double guard_length = 0.05;
constexpr double most_capstan_exponent = 13.8;  // A millionfold; more would be lost in rounding.

Vec centre_of(const Node& node) {
  return node.wheel != nullptr ? node.wheel->centre.position() : node.tie.position();
}
Body& body_of(const Node& node) { return node.wheel != nullptr ? node.wheel->body() : *node.tie.body; }

// Such as from a rim's tie to its own wrap: that length cannot change.
bool on_one_body(const Route& route, const Section& section) {
  const Node& first = route.nodes[section.first];
  const Node& last = route.nodes[section.last];
  return section.last == section.first + 1 && &body_of(first) == &body_of(last);
}

std::size_t guarded_span(const Route& route, bool at_a) { return at_a ? 0 : route.nodes.size() - 2; }

// The nodes at a span's ends. If a winch there has run out within the step, its tie takes its place.
std::array<std::size_t, 2> past_empty_winches(const Route& route, std::array<std::size_t, 2> ends) {
  const bool from_winch =
      ends[0] == 1 && route.nodes[1].wheel != nullptr && route.nodes[1].wheel == route.nodes.front().rim;
  const bool to_winch = ends[1] + 2 == route.nodes.size() && route.nodes[ends[1]].wheel != nullptr &&
                        route.nodes[ends[1]].wheel == route.nodes.back().rim;
  if (!from_winch && !to_winch) return ends;
  const Node& from = route.nodes[ends[0]];
  const Node& to = route.nodes[ends[1]];
  const Span now = tangent(centre_of(from), from.radius(), centre_of(to), to.radius(), from.out.direction);
  const double turn = angle_between(from.out.direction, now.direction);
  const auto wound_on = [&](const Node& wrap) {
    const Freedom& angle = wrap.wheel->body().angle;
    return wrap.sense * (turn - (angle.position - angle.start));
  };
  if (from_winch && from.sweep + wound_on(from) < 0) --ends[0];
  if (to_winch && to.sweep - wound_on(to) < 0) ++ends[1];
  return ends;
}

}  // namespace

bool Strands::can_pull(const Route& route, const Section& section) {
  return !section.tail && (route.loop || !on_one_body(route, section));
}

void Strands::gather(const Route& route, Gathering& step) {
  if (strands_.size() != route.nodes.size()) strands_.assign(route.nodes.size(), {});
  for (Strand& strand : strands_) strand.held = false;
  for (const Section& section : route.sections()) {
    if (!can_pull(route, section)) continue;
    const double share = section.slack() / static_cast<double>(section.last - section.first);
    for (std::size_t span = section.first; span < section.last; ++span) gather_span(route, span, share, step);
    for (std::size_t index = section.first; index < section.last; ++index) {
      if (!route.nodes[index].grips()) gather_wrap(route, index, step);
    }
    if (fibre_.stretches()) gather_elastic(route, section, step);
  }
  for (std::size_t span = 0; span < route.span_count(); ++span)
    strands_[span].spacer.gather(route.nodes[span], route.nodes[route.after(span)], step);
  if (route.loop) {
    tensioner_.position = tensioner_.velocity = 0;
    tensioner_.force = pretension_ * static_cast<double>(route.nodes.size());
    step.freedoms.push_back(&tensioner_);
  } else {
    gather_guard(route, true, step);
    gather_guard(route, false, step);
  }
}

void Strands::gather_span(const Route& route, std::size_t span, double slack, Gathering& step) {
  const Span& now = route.nodes[span].out;
  Strand& strand = strands_[span];
  strand.held = true;
  strand.slack = slack;
  strand.pulls.force = now.tension;
  strand.pulls.strength = fibre_.strength;
  strand.pulls.ends_at = strand.rubs.ends_at = HUGE_VAL;
  strand.pulls.state = slack < 1e-7 || now.tension > 0 ? Row::State::between : Row::State::at_lower;
  step.rows.push_back(&strand.pulls);
}

// T2 = T1 e^x is the same as T2 - T1 = tanh(x / 2) (T1 + T2), which needs no choice of side.
void Strands::gather_wrap(const Route& route, std::size_t index, Gathering& step) {
  const Node& node = route.nodes[index];
  Strand& strand = strands_[index];
  strand.flow.position = 0;
  step.freedoms.push_back(&strand.flow);
  if (node.wheel->friction == 0) return;
  strand.rubs.clear();
  strand.rubs.add(strand.flow, 1);
  strand.rubs.add(node.wheel->body().angle, -node.radius());
  strand.rubs.pressed_by = {&strands_[(index + strands_.size() - 1) % strands_.size()].pulls, &strand.pulls};
  strand.rubs.static_friction = strand.rubs.kinetic_friction =
      std::tanh(std::clamp(node.wheel->friction * node.sweep, 0.0, most_capstan_exponent) / 2);
  step.rows.push_back(&strand.rubs);
}

// Friction lets no span push while another pulls, so each can simply be held to its length.
void Strands::gather_elastic(const Route& route, const Section& section, Gathering& step) {
  Elastic& elastic = strands_[section.first].elastic;
  elastic.gather(route, section, fibre_.modulus, step);
  const auto half_arc = [&](std::size_t i) { return route.nodes[i].grips() ? 0 : route.nodes[i].arc() / 2; };
  elastic.growth.velocity = 0;
  for (std::size_t span = section.first; span < section.last; ++span) strands_[span].flow.velocity = 0;
  double rate = 0;
  for (std::size_t span = section.first; span < section.last; ++span) {
    Strand& strand = strands_[span];
    const double path = half_arc(span) + route.nodes[span].out.length + half_arc(span + 1);
    strand.section = section.first;
    strand.share = section.path > closed_gap ? path / section.path : 1;
    strand.slack = 0;
    strand.pulls.law = Row::Law::hold;
    strand.pulls.state = Row::State::between;
    measure_span(route, span);
    rate += strand.pulls.rate();
  }
  // The shares are new, and the massless flows must suit them, or the step would start with an impact.
  elastic.growth.velocity = -rate;
  for (std::size_t span = section.first; span + 1 < section.last; ++span)
    strands_[span + 1].flow.velocity = strands_[span].pulls.rate();
}

// A belt holds to the step's end, since nothing else would stop its tensioner.
std::size_t Strands::give_way(const Route& route, const Row& row, double seconds) {
  const std::size_t span =
      std::ranges::find(strands_, &row, [](const Strand& it) { return &it.pulls; }) - strands_.begin();
  for (Strand& strand : strands_) strand.pulls.strength = HUGE_VAL;
  for (const Section& section : route.sections()) {
    if (route.loop || span < section.first || span >= section.last) continue;
    for (std::size_t i = section.first; i < section.last; ++i)
      strands_[i].pulls.ends_at = strands_[i].rubs.ends_at = strands_[i].elastic.spring.ends_at = seconds;
  }
  return span;
}

void Strands::gather_guard(const Route& route, bool at_a, Gathering& step) {
  const std::size_t span = guarded_span(route, at_a);
  const Node& end = at_a ? route.nodes.front() : route.nodes.back();
  const Wheel* wheel = route.nodes[at_a ? 1 : span].wheel;
  Stopper& guard = guards_[at_a ? 0 : 1];
  guard.up = strands_[span].held && wheel != nullptr && wheel->kind != Wheel::Kind::corner &&
             end.rim == nullptr && !end.hand && end.block != wheel->block;
  guard.room = std::max(0.0, route.nodes[span].out.length - guard_length);
  if (!guard.up) guard.row = Row(Row::Law::stop);
  guard.row.state = guard.row.force > 0 ? Row::State::between : Row::State::at_lower;
  if (guard.up) step.rows.push_back(&guard.row);
}

void Strands::measure(const Route& route) {
  for (std::size_t span = 0; span < route.span_count(); ++span) {
    Strand& strand = strands_[span];
    if (strand.held) measure_span(route, span);
    if (strand.held && fibre_.stretches() && strand.section == span) strand.elastic.measure(route);
    strands_[span].spacer.measure(route.nodes[span], route.nodes[route.after(span)]);
  }
}

void Strands::measure_span(const Route& route, std::size_t span) {
  Strand& strand = strands_[span];
  const Span& old = route.nodes[span].out;
  const std::array<std::size_t, 2> laid{span, route.after(span)};
  const std::array<std::size_t, 2> ends = past_empty_winches(route, laid);
  const Node& from = route.nodes[ends[0]];
  const Node& to = route.nodes[ends[1]];
  const Vec from_centre = centre_of(from);
  const Vec to_centre = centre_of(to);
  const Span now = tangent(from_centre, from.radius(), to_centre, to.radius(), old.direction);
  const double offset = to.radius() - from.radius();
  // What the span has taken from its wheels, had they not turned.
  double drawn =
      now.length - old.length - (offset == 0 ? 0 : offset * angle_between(old.direction, now.direction));
  for (std::size_t i = 0; i < 2; ++i) drawn -= ends[i] != laid[i] ? route.nodes[laid[i]].arc() : 0;

  const auto between = [&](Row& row, Vec direction) {
    row.join(&body_of(from), from_centre, body_of(to), to_centre, direction, now.length);
    row.line.offset = offset;
  };
  between(strand.pulls, -now.direction);
  strand.pulls.line.gap = strand.slack - drawn;
  for (std::size_t i = 0; i < 2; ++i) {
    const Node& node = route.nodes[laid[i]];
    if (node.wheel == nullptr) continue;
    Freedom& feed = node.knot ? node.wheel->body().angle : strands_[laid[i]].flow;
    const double sign = ends[i] != laid[i] ? 0 : i == 0 ? 1 : -1;
    const double scale = node.knot ? sign * node.radius() : sign;
    strand.pulls.add(feed, scale);
    strand.pulls.line.gap += scale * (feed.position - feed.start);
  }
  if (fibre_.stretches()) {
    Freedom& growth = strands_[strand.section].elastic.growth;
    strand.pulls.add(growth, strand.share);
    strand.pulls.line.gap += strand.share * growth.position;
  }
  if (route.loop) {
    strand.pulls.add(tensioner_, -1);
    strand.pulls.line.gap -= tensioner_.position;
  }
  for (const bool at_a : {true, false}) {
    Stopper& guard = guards_[at_a ? 0 : 1];
    if (!guard.up || span != guarded_span(route, at_a)) continue;
    between(guard.row, now.direction);
    guard.row.line.gap = guard.room + drawn;
  }
}

void Strands::record(Route& route) {
  for (std::size_t span = 0; span < route.span_count(); ++span) {
    const Strand& strand = strands_[span];
    route.nodes[span].out.tension = strand.held ? strand.pulls.force : 0;
    route.nodes[span].out.jolt = strand.held ? strand.pulls.jolt : 0;
  }
  for (const Section& section : route.sections()) {
    if (fibre_.stretches() && strands_[section.first].held) record_elastic(route, section);
  }
}

// Hooke's law gives the mean tension exactly. The rows only say how the spans differ.
void Strands::record_elastic(Route& route, const Section& section) const {
  const double tension = strands_[section.first].elastic.tension();
  double mean = 0;
  for (std::size_t span = section.first; span < section.last; ++span)
    mean += strands_[span].share * std::max(0.0, strands_[span].pulls.force);
  for (std::size_t span = section.first; span < section.last; ++span) {
    Span& out = route.nodes[span].out;
    out.tension = mean > tension / 2 ? tension * std::max(0.0, out.tension) / mean : tension;
    out.jolt = 0;
  }
}

double Strands::stored() const {
  double sum = 0;
  for (std::size_t i = 0; i < strands_.size(); ++i) {
    const Row& spring = strands_[i].elastic.spring;
    if (strands_[i].held && strands_[i].section == i && std::isinf(spring.ends_at)) sum += spring.stored();
  }
  return sum;
}

void Strands::report(const Route& route, Part part, std::vector<Load>& loads) const {
  const auto pull = [&](std::size_t span, Load::Kind kind, double force) {
    if (force == 0) return;
    const Span& out = route.nodes[span].out;
    const Node& from = route.nodes[span];
    const Node& to = route.nodes[route.after(span)];
    if (from.loose() || to.loose()) return;
    const bool guard = kind == Load::Kind::guard;
    loads.push_back({&body_of(from), kind, guard ? from.centre : out.from, force * out.direction});
    loads.push_back({&body_of(to), kind, guard ? to.centre : out.to, -force * out.direction});
  };
  for (std::size_t span = 0; span < route.span_count(); ++span) {
    pull(span, Load::Kind::tension, route.nodes[span].out.pull(part));
  }
  for (const bool at_a : {true, false})
    pull(guarded_span(route, at_a), Load::Kind::guard, -guards_[at_a ? 0 : 1].row.read(part));
}

}  // namespace ropelab::engine
