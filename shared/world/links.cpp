// A rig's connections: what fits with what, and the constraints that they become.
#include "mechanics/joints.hpp"
#include "mechanics/meshes.hpp"
#include "schema/kinds.hpp"
#include "world/rig.hpp"

namespace ropelab::engine {
namespace {

using Kind = Port::Kind;

constexpr double junction_radius = 0.003;
constexpr double mesh_play = 0.02;  // In modules: how far pitch lines part if nothing else holds them.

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
  if (count(Kind::slide) + count(Kind::rim) == 2)
    check.refuse(say::cannot_run_on_rail(name_of(a), name_of(b)));
  if (count(Kind::teeth) == 2) {
    if (!can_mesh(pieces[a.piece]->teeth, pieces[b.piece]->teeth))
      check.refuse(say::teeth_cannot_mesh(name_of(a), name_of(b)));
    const double module_a = pieces[a.piece]->teeth.module;
    const double module_b = pieces[b.piece]->teeth.module;
    if (std::abs(module_a - module_b) > 1e-9) {
      check.refuse(say::modules_differ(name_of(a), name_of(b), module_a, module_b));
    }
    return {a, b, Link::Kind::mesh};
  }
  if (count(Kind::shaft) == 2) return {a, b, Link::Kind::shaft};
  if (count(Kind::end) > 0) return {a, b, Link::Kind::tie};
  for (const auto& [own, other] : {std::pair(a, b), std::pair(b, a)}) {
    const proto::Piece& piece = scene.equipment(own.piece);
    const bool forced = mounted(own.piece) && schema::is(piece, schema::Trait::TRAVELS);
    if (forced && mounted(other.piece) && other.kind() != Kind::slide)
      check.refuse(say::driver_on_fixed_piece(id(own.piece), id(other.piece)));
  }
  return {a, b, count(Kind::slide) > 0 ? Link::Kind::slide : Link::Kind::hook};
}

Toothed Rig::toothed(int piece) const {
  const Body& body = pieces[piece]->bodies.front();
  return {pieces[piece]->teeth, body.position(), body.angle.position};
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

// On a rim, things are hooked at the nearest place, like a crank; and so they are on a slide.
Point Rig::hook_point(PortOf port, Vec towards) const {
  Point point = port.port->point;
  if (port.kind() == Kind::rim) {
    point.local = pieces[port.piece]->wheels.front().radius * unit(point.body->pose().to_local(towards));
  }
  if (port.kind() == Kind::slide) point.local = point.body->pose().to_local(port.port->nearest(towards));
  return point;
}

// A mesh that moves may be strained in a snapshot, and must still open.
void Rig::check_mesh(const Link& link, bool authored, const Check& check) const {
  if (!authored && !(mounted(link.a.piece) && mounted(link.b.piece))) return;
  const Toothed a = toothed(link.a.piece);
  const Toothed b = toothed(link.b.piece);
  const double gap = norm(gap_to_mesh(a, b));
  if (gap <= furthest_mesh * a.teeth.module) return;
  const double needed = std::abs(a.teeth.signed_radius() + b.teeth.signed_radius());
  if (a.teeth.straight() || b.teeth.straight())
    check.refuse(say::pinion_misplaced(name_of(link.a), name_of(link.b), needed, gap));
  check.refuse(say::axles_misplaced(name_of(link.a), name_of(link.b), needed, distance(a.at, b.at)));
}

void Rig::read_links(const States& states) {
  assemblies_.reset(pieces.size());
  blocks_.reset(pieces.size());
  units_.reset(pieces.size());
  pivots_.resize(pieces.size());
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

    const bool authored = states[a.piece] == nullptr || states[b.piece] == nullptr;
    if (link.kind == Link::Kind::mesh) {
      check_mesh(link, authored, check);
      continue;
    }
    const double apart =
        distance(hook_point(a, position_of(b)).position(), hook_point(b, position_of(a)).position());
    const bool pinned = link.kind != Link::Kind::shaft || !mounted(a.piece) || !mounted(b.piece);
    if (authored && pinned && apart > furthest_hook)
      check.refuse(say::ports_apart(connection.a(), connection.b(), apart));
    assemblies_.join(a.piece, b.piece);
    const bool coaxial = on_axis(a) && on_axis(b);
    if (coaxial) blocks_.join(a.piece, b.piece);
    if (coaxial || (link.clamps() && link.kind != Link::Kind::slide)) units_.join(a.piece, b.piece);
    if (mounted(b.piece)) pivots_[a.piece].push_back(a.port->point);
    if (mounted(a.piece)) pivots_[b.piece].push_back(b.port->point);
  }
  find_hooks();
}

// Ports that are connected, directly or through others, are one hook. A rim or a slide has room for many.
void Rig::find_hooks() {
  Groups hooks(links.size());
  std::map<const Port*, int> first_links;
  for (int i = 0; i < std::ssize(links); ++i) {
    for (const PortOf port : {links[i].a, links[i].b}) {
      if (port.kind() != Kind::rim && port.kind() != Kind::slide)
        hooks.join(i, first_links.try_emplace(port.port, i).first->second);
    }
  }
  hooks_.resize(pieces.size());
  for (int i = 0; i < std::ssize(links); ++i) {
    if (links[i].kind == Link::Kind::mesh) {
      meshed_units_.insert(std::minmax({units_.of(links[i].a.piece), units_.of(links[i].b.piece)}));
      continue;
    }
    for (const PortOf port : {links[i].a, links[i].b}) hooks_[units_.of(port.piece)].push_back(hooks.of(i));
  }
}

void Rig::join(const Link& link) {
  if (link.kind == Link::Kind::tie) return;
  Body& a = *link.a.port->point.body;
  Body& b = *link.b.port->point.body;
  if (link.kind == Link::Kind::mesh) return mesh(link.a.piece, link.b.piece);
  if (link.kind == Link::Kind::shaft || link.clamps())
    joints_.push_back(std::make_unique<Clamp>(a, b, link.kind == Link::Kind::shaft));
  const Point on_a = hook_point(link.a, position_of(link.b));
  const Point on_b = hook_point(link.b, position_of(link.a));
  if (link.a.kind() == Kind::slide) {
    joints_.push_back(std::make_unique<Slider>(a, link.a.port->half_length, on_b));
  } else if (link.b.kind() == Kind::slide) {
    joints_.push_back(std::make_unique<Slider>(b, link.b.port->half_length, on_a));
  } else {
    joints_.push_back(std::make_unique<Pin>(on_a, on_b));
  }
  pieces[link.a.piece]->hooked(*link.a.port, b);
  pieces[link.b.piece]->hooked(*link.b.port, a);
}

void Rig::mesh(int a, int b) {
  if (pieces[a]->teeth.straight()) std::swap(a, b);
  Body& wheel = pieces[a]->bodies.front();
  Body& other = pieces[b]->bodies.front();
  const double radius = pieces[a]->teeth.signed_radius();
  const Teeth& teeth = pieces[b]->teeth;
  const double play = mesh_play * teeth.module;
  if (teeth.straight()) {
    joints_.push_back(std::make_unique<Pinion>(wheel, radius, other, teeth.half_length(), play));
  } else {
    joints_.push_back(std::make_unique<Gear>(wheel, radius, other, teeth.signed_radius(), play));
  }
}

// Ends that are tied to each other share one point: a port that one of them is tied to, or else a
// spring's own end, or else a massless junction. The last two may run on a slide.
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
  const Port* slide = holder && holder->kind() == Kind::slide ? holder->port : nullptr;
  if (slide != nullptr) place = slide->nearest(place.value_or(position_of(*holder)));
  if (!place && (!holder || holder->kind() == Kind::rim)) {
    check.refuse(say::end_unplaced(first.port->name));
  }
  if (holder && slide == nullptr) {
    const Point tie = hook_point(*holder, place.value_or(Vec{}));
    return {.tie = tie,
            .at = tie.position(),
            .block = wheel_of(holder->piece) != nullptr ? blocks_.of(holder->piece) : -1};
  }
  if (spring == nullptr && ends.size() == 1 && slide == nullptr) return {.at = *place};
  Body* body = spring != nullptr ? spring->port->point.body : &extra_bodies_.emplace_back();
  if (spring == nullptr) {
    body->piece = first.piece;
    set_loose(*body, 0, gravity());
    body->outline = Outline::disc(junction_radius);
  }
  if (spring == nullptr || slide != nullptr || states[spring->piece] == nullptr) body->place(*place);
  if (slide != nullptr) {
    body->outline.reset();
    joints_.push_back(std::make_unique<Slider>(*slide->point.body, slide->half_length, Point{body, {}}));
  }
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
      other.kind() == Kind::end
          ? flexible(other.piece)->strut() != nullptr
          : is_link(other.piece) && schema::is(scene.equipment(other.piece), schema::Trait::INSTRUMENT);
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
