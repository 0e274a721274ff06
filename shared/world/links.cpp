// A rig's connections: what fits with what, and the constraints that they become.
#include "mechanics/joints.hpp"
#include "schema/kinds.hpp"
#include "world/rig.hpp"

namespace ropelab::engine {
namespace {

using Kind = Port::Kind;

constexpr double junction_radius = 0.003;

bool on_axis(PortOf port) { return port.port->name == "axle" || port.kind() == Kind::shaft; }

}  // namespace

PortOf Rig::port_named(const std::string& name, const Check& check) const {
  const std::size_t dot = name.find('.');
  if (dot == std::string::npos) check.refuse(say::port_malformed(name));
  const int piece = piece_named(name.substr(0, dot), check);
  const Port* port = pieces[piece]->find_port(name.substr(dot + 1));
  if (port != nullptr) return {piece, port};
  std::string known;
  for (const Port& other : pieces[piece]->ports) known += (known.empty() ? "" : ", ") + other.name;
  check.refuse(say::no_such_port(name, pieces[piece]->ports.size(), known));
}

Link Rig::link_between(PortOf a, PortOf b, const Check& check) const {
  const auto count = [&](Kind kind) { return int{a.kind() == kind} + int{b.kind() == kind}; };
  if (a == b || (a.piece == b.piece && !schema::is(scene.equipment(a.piece), schema::Trait::CORD))) {
    check.refuse(say::ports_of_one_piece(name_of(a), name_of(b)));
  }
  if (count(Kind::teeth) == 1) check.refuse(say::teeth_on_other_port(name_of(a), name_of(b)));
  if (count(Kind::rim) == 2) check.refuse(say::rim_on_rim(name_of(a), name_of(b)));
  if (count(Kind::teeth) == 2) {
    const double module_a = pieces[a.piece]->teeth.module;
    const double module_b = pieces[b.piece]->teeth.module;
    if (std::abs(module_a - module_b) > 1e-9) {
      check.refuse(say::modules_differ(name_of(a), name_of(b), module_a, module_b));
    }
    return {a, b, Link::Kind::mesh};
  }
  if (count(Kind::shaft) == 2) return {a, b, Link::Kind::shaft};
  return {a, b, count(Kind::end) > 0 ? Link::Kind::tie : Link::Kind::hook};
}

Vec Rig::position_of(PortOf port) const {
  return port.kind() == Kind::end ? flexible(port.piece)->end_position(port.end())
                                  : port.port->point.position();
}

std::vector<int> Rig::assembly(int piece) const {
  std::vector<int> members;
  for (int other = 0; other < size(); ++other) {
    if (assembled(piece, other)) members.push_back(other);
  }
  return members;
}

// On a rim, things are hooked at the nearest place, like a crank.
Point Rig::hook_point(PortOf port, Vec towards) const {
  Point point = port.port->point;
  if (port.kind() == Kind::rim) {
    point.local = pieces[port.piece]->wheels.front().radius * unit(point.body->pose().to_local(towards));
  }
  return point;
}

void Rig::read_links(const States& states) {
  assemblies_.reset(pieces.size());
  blocks_.reset(pieces.size());
  std::set<std::pair<std::string, std::string>> seen;
  for (int i = 0; i < scene.connections_size(); ++i) {
    const proto::Connection& connection = scene.connections(i);
    const Check check([i] { return "connections[" + std::to_string(i) + "]"; });
    const PortOf a = port_named(connection.a(), check);
    const PortOf b = port_named(connection.b(), check);
    const Link& link = links.emplace_back(link_between(a, b, check));

    if (!seen.emplace(std::minmax(connection.a(), connection.b())).second)
      check.refuse(say::already_connected(connection.a(), connection.b()));
    if (link.kind == Link::Kind::tie) continue;

    if (link.kind == Link::Kind::mesh) {
      const Teeth& teeth = pieces[a.piece]->teeth;
      const double needed = teeth.pitch_radius() + pieces[b.piece]->teeth.pitch_radius();
      const double apart = distance(position_of(a), position_of(b));
      if (std::abs(apart - needed) > 2 * teeth.module) {
        check.refuse(say::axles_misplaced(connection.a(), connection.b(), needed, apart));
      }
      continue;
    }
    const double apart =
        distance(hook_point(a, position_of(b)).position(), hook_point(b, position_of(a)).position());
    const bool authored = states[a.piece] == nullptr || states[b.piece] == nullptr;
    const bool pinned = link.kind == Link::Kind::hook || !mounted(a.piece) || !mounted(b.piece);
    if (authored && pinned && apart > furthest_hook)
      check.refuse(say::ports_apart(connection.a(), connection.b(), apart));
    assemblies_.join(a.piece, b.piece);
    if (on_axis(a) && on_axis(b)) blocks_.join(a.piece, b.piece);
  }
  find_hooks();
}

// Ports that are connected, directly or through others, are one hook. A rim has room for many.
void Rig::find_hooks() {
  Groups hooks(links.size());
  std::map<const Port*, int> first_links;
  for (int i = 0; i < std::ssize(links); ++i) {
    for (const PortOf port : {links[i].a, links[i].b}) {
      if (port.kind() != Kind::rim) hooks.join(i, first_links.try_emplace(port.port, i).first->second);
    }
  }
  hooks_.resize(pieces.size());
  for (int i = 0; i < std::ssize(links); ++i) {
    if (links[i].kind == Link::Kind::mesh) continue;
    for (const PortOf port : {links[i].a, links[i].b}) hooks_[blocks_.of(port.piece)].push_back(hooks.of(i));
  }
}

void Rig::join(const Link& link) {
  if (link.kind == Link::Kind::tie) return;
  Body& a = *link.a.port->point.body;
  Body& b = *link.b.port->point.body;
  if (link.kind == Link::Kind::mesh) {
    joints_.push_back(std::make_unique<Gear>(a, a.angle.reach, b, b.angle.reach));
    return;
  }
  if (link.kind == Link::Kind::shaft) {
    const double radius = std::max(a.angle.reach, b.angle.reach);
    joints_.push_back(std::make_unique<Gear>(a, radius, b, -radius));
  }
  joints_.push_back(std::make_unique<Pin>(hook_point(link.a, position_of(link.b)),
                                          hook_point(link.b, position_of(link.a))));
}

// Ends that are tied to each other share one point: a port that one of them is tied to, or else a
// spring's own end, or else a massless junction.
Fastening Rig::fasten_together(const std::vector<PortOf>& ends, const States& states) {
  const PortOf first = ends.front();
  const Check check = check_of(first.piece);
  std::optional<Vec> place;
  const PortOf* spring = nullptr;
  std::optional<PortOf> holder;
  for (const PortOf& end : ends) {
    if (!place)
      place = flexible(end.piece)->lies_at(end.end(), scene.equipment(end.piece), states[end.piece]);
    if (spring == nullptr && end.port->point.body != nullptr) spring = &end;
    for (const Link& link : links) {
      const PortOf other = link.a == end ? link.b : link.a;
      if ((link.a != end && link.b != end) || other.kind() == Kind::end) continue;
      if (holder) check.refuse(say::end_tied_twice(first.port->name, name_of(*holder), name_of(other)));
      holder = other;
    }
  }

  if (holder && holder->kind() == Kind::rim && ends.size() == 1 && spring == nullptr) {
    return {.at = place.value_or(Vec{}), .rim = wheel_of(holder->piece)};
  }
  if (!place && (!holder || holder->kind() == Kind::rim)) {
    check.refuse(say::end_unplaced(first.port->name));
  }
  if (holder) {
    const Point tie = hook_point(*holder, place.value_or(Vec{}));
    return {.tie = tie,
            .at = tie.position(),
            .block = wheel_of(holder->piece) != nullptr ? blocks_.of(holder->piece) : -1};
  }
  if (spring == nullptr && ends.size() == 1) return {.at = *place};
  Body* body = spring != nullptr ? spring->port->point.body : &extra_bodies_.emplace_back();
  if (spring == nullptr) {
    body->piece = first.piece;
    set_loose(*body, 0, gravity());
    body->outline = Outline::disc(junction_radius);
  }
  if (spring == nullptr || states[spring->piece] == nullptr) body->place(*place);
  return {.tie = {body, {}}, .at = body->position()};
}

// Where a spring meets one more spring or link, and nothing else.
void Rig::splint(const std::vector<PortOf>& ends, const std::function<Point(PortOf)>& point_of) {
  const PortOf own = ends.front();
  const Row* spring = flexible(own.piece)->strut();
  if (spring == nullptr) return;
  const auto at = [](PortOf port) {
    return [port](const Link& link) { return link.a == port || link.b == port; };
  };
  if (std::ranges::count_if(links, at(own)) != 1) return;
  const Link& link = *std::ranges::find_if(links, at(own));
  const PortOf other = link.a == own ? link.b : link.a;
  const bool is_strut =
      other.kind() == Kind::end ? flexible(other.piece)->strut() != nullptr : is_link(other.piece);
  if (!is_strut || std::ranges::count_if(links, at(other)) != 1) return;
  const auto far_end = [&](PortOf port) {
    return point_of({port.piece, &pieces[port.piece]->ports[1 - port.end()]});
  };
  joints_.push_back(
      std::make_unique<Splint>(*spring, std::array{far_end(own), point_of(own), far_end(other)}));
}

void Rig::fasten_ends(const States& states, bool refit) {
  const auto number = [](PortOf end) { return 2 * end.piece + static_cast<int>(end.end()); };
  Groups knots(2 * pieces.size());
  for (const Link& link : links) {
    if (link.a.kind() == Kind::end && link.b.kind() == Kind::end) knots.join(number(link.a), number(link.b));
  }
  std::map<int, std::vector<PortOf>> together;
  for (int piece = 0; piece < size(); ++piece) {
    for (const Port& port : pieces[piece]->ports) {
      if (port.kind == Kind::end) together[knots.of(number({piece, &port}))].push_back({piece, &port});
    }
  }
  std::map<int, Fastening> fastenings;
  for (const auto& [knot, ends] : together) {
    fastenings[knot] = fasten_together(ends, states);
    fastenings[knot].alone = std::ranges::none_of(
        links, [end = ends.front()](const Link& link) { return link.a == end || link.b == end; });
  }

  for (int piece = 0; piece < size(); ++piece) {
    if (flexible(piece) == nullptr) continue;
    const Check check = check_of(piece);
    flexible(piece)->fasten({fastenings[knots.of(2 * piece)], fastenings[knots.of(2 * piece + 1)]},
                            order_of(piece, check), states[piece], {scenery, scene, refit});
  }
  for (const auto& [knot, ends] : together) {
    splint(ends, [&](PortOf port) {
      return port.kind() == Kind::end ? fastenings[knots.of(number(port))].tie : port.port->point;
    });
  }
}

}  // namespace ropelab::engine
