#include "edit/draft.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/refusal.hpp"
#include "edit/ropes.hpp"
#include "equipment/dimensions.hpp"
#include "say/edits.hpp"

namespace ropelab::edit {
namespace {

using Links = std::multimap<std::string, std::string>;

void link(Links& links, const std::string& a, const std::string& b) {
  links.emplace(a, b);
  links.emplace(b, a);
}

Ids reach(const Links& links, Ids ids) {
  std::vector<std::string> open(ids.begin(), ids.end());
  while (!open.empty()) {
    const auto [first, last] = links.equal_range(open.back());
    open.pop_back();
    for (auto next = first; next != last; ++next) {
      if (ids.insert(next->second).second) open.push_back(next->second);
    }
  }
  return ids;
}

template <class HasXAndY>
void add(HasXAndY& at, Point by) {
  at.set_x(at.x() + by.real());
  at.set_y(at.y() + by.imag());
}

}  // namespace

proto::Vec vec(Point at) {
  proto::Vec result;
  add(result, at);
  return result;
}

std::string piece_of(const std::string& port) { return port.substr(0, port.rfind('.')); }
std::string port_name(const std::string& port) { return port.substr(port.rfind('.') + 1); }

proto::Connection connection(const std::string& a, const std::string& b) {
  proto::Connection result;
  result.set_a(a);
  result.set_b(b);
  return result;
}

bool touches(const proto::Connection& connection, const std::string& id) {
  return piece_of(connection.a()) == id || piece_of(connection.b()) == id;
}

proto::Connection seen_from(const proto::Connection& link, const std::string& id) {
  return piece_of(link.a()) == id ? link : connection(link.b(), link.a());
}

Point Part::position() const {
  if (state && state->bodies_size() > 0) return point(engine::origin_of(piece, *state));
  if (state && state->rope().route_size() > 0) return point(state->rope().route(0));
  return point(piece.at());
}

double Part::tilt() const { return is(Trait::WHEEL) ? 0 : state->bodies(0).angle(); }

std::array<Point, 2> Part::ends() const {
  const auto ends_of = [](const auto& list) { return std::array{point(list[0]), point(*list.rbegin())}; };
  if (is(Trait::BEADED)) return {point(state->bodies(1)), point(*state->bodies().rbegin())};
  return is(Trait::CORD) ? ends_of(state->rope().route()) : ends_of(state->bodies());
}

Ids Part::wrapped() const {
  if (!state) return authored_wheels(piece);
  Ids ids;
  for (const proto::Bend& bend : state->rope().route()) ids.insert(bend.piece());
  ids.erase("");
  return ids;
}

void Part::shift(Point by) {
  if (flexible()) {
    for (const std::size_t end : {0, 1}) {
      if (schema::has_end(piece, end)) add(schema::end_of(piece, end), by);
    }
  } else {
    *piece.mutable_at() = vec(position() + by);
  }
  shift_state(by);
}

void Part::shift_state(Point by) {
  if (!state) return;
  for (proto::BodyState& body : *state->mutable_bodies()) add(body, by);
  if (!state->has_rope()) return;
  for (proto::Bend& bend : *state->mutable_rope()->mutable_route()) add(bend, by);
  for (proto::Slack& slack : *state->mutable_rope()->mutable_slack()) {
    for (float& x : *slack.mutable_x()) x = static_cast<float>(x + by.real());
    for (float& y : *slack.mutable_y()) y = static_cast<float>(y + by.imag());
  }
}

Draft::Draft(const proto::Snapshot& snapshot)
    : settings(snapshot.scene()),
      step(snapshot.step()),
      thermal(snapshot.thermal()),
      work(snapshot.work()),
      connections(settings.connections().begin(), settings.connections().end()),
      surfaces(settings.surfaces().begin(), settings.surfaces().end()) {
  std::map<std::string_view, const proto::PieceState*> states;
  for (const proto::PieceState& state : snapshot.pieces()) states[state.id()] = &state;
  for (const proto::Piece& piece : settings.equipment()) {
    parts.push_back({piece});
    if (const proto::PieceState* state = states[piece.id()]) parts.back().state = *state;
  }
  settings.clear_equipment();
  settings.clear_connections();
  settings.clear_surfaces();
}

proto::Snapshot Draft::snapshot() const {
  proto::Snapshot result;
  result.set_step(step);
  result.set_thermal(thermal);
  result.set_work(work);
  *result.mutable_scene() = scene();
  for (const Part& part : parts) {
    if (part.state) *result.add_pieces() = *part.state;
  }
  return result;
}

proto::Scene Draft::scene() const {
  proto::Scene result = settings;
  for (const Part& part : parts) *result.add_equipment() = part.piece;
  result.mutable_connections()->Add(connections.begin(), connections.end());
  result.mutable_surfaces()->Add(surfaces.begin(), surfaces.end());
  return result;
}

void Draft::set_rules(const proto::Rules& rules) {
  settings.clear_rules();
  if (rules.ByteSizeLong() > 0) *settings.mutable_rules() = rules;
}

const Part* Draft::find(const std::string& id) const {
  const auto found = std::ranges::find(parts, id, &Part::id);
  return found == parts.end() ? nullptr : &*found;
}

const Part& Draft::at(const std::string& id) const {
  if (const Part* part = find(id)) return *part;
  throw Refusal(say::piece_not_on_bench(id));
}

Part& Draft::at(const std::string& id) { return const_cast<Part&>(std::as_const(*this).at(id)); }

bool Draft::connected(const std::string& port) const {
  return std::ranges::any_of(connections, [&](const auto& c) { return c.a() == port || c.b() == port; });
}

bool Draft::any_fixed(const Ids& ids) const {
  return std::ranges::any_of(ids, [&](const std::string& id) { return at(id).fixed(); });
}

Ids Draft::mechanisms(Ids ids) const {
  Links links;
  for (const proto::Connection& c : connections) link(links, piece_of(c.a()), piece_of(c.b()));
  for (const Part& part : parts) {
    for (const std::string& wheel : part.wrapped()) link(links, part.id(), wheel);
  }
  return reach(links, std::move(ids));
}

Ids Draft::assembly(const std::string& id) const {
  Links links;
  for (const proto::Connection& c : connections) {
    const Part& a = at(piece_of(c.a()));
    const Part& b = at(piece_of(c.b()));
    if (!a.flexible() && !b.flexible()) link(links, a.id(), b.id());
  }
  return reach(links, {id});
}

Ids Draft::flexibles_on(const Ids& ids) const {
  Ids found;
  for (const Part& part : parts) {
    if (!part.flexible()) continue;
    Ids held = part.wrapped();
    for (const proto::Connection& c : connections) {
      if (touches(c, part.id())) held.insert(piece_of(seen_from(c, part.id()).b()));
    }
    if (std::ranges::any_of(held, [&](const auto& id) { return ids.contains(id); })) found.insert(part.id());
  }
  return found;
}

}  // namespace ropelab::edit
