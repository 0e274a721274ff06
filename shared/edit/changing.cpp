// Typed values. A change of size or angle moves ports, so the piece's neighbours are fitted to it again.
#include <google/protobuf/reflection.h>

#include <algorithm>
#include <numeric>

#include "base/refusal.hpp"
#include "edit/edits.hpp"
#include "edit/fields.hpp"
#include "edit/refitting.hpp"
#include "edit/ropes.hpp"
#include "say/edits.hpp"

namespace ropelab::edit {
namespace {

using Holes = google::protobuf::RepeatedFieldRef<double>;

enum class Effect { none, start_motion, position, points, shape };

Effect effect_of(const proto::Piece& piece, const std::string& path) {
  const auto head = [](const std::string& text) { return text.substr(0, text.find('.')); };
  const std::string first = head(path);
  const std::string kind = schema::kind_name(piece);
  const bool flexible = schema::is(piece, Trait::FLEXIBLE);
  if (first == "name" || first == "drag") return Effect::none;
  if (first == kind && path != kind) {
    const schema::Field* field =
        schema::find_field(schema::spec_of(piece).GetDescriptor(), head(path.substr(kind.size() + 1)));
    if (field && schema::facts_of(*field).keeps_shape()) return Effect::none;
    if (!flexible || schema::is(piece, Trait::BEADED)) return Effect::shape;
  } else if (!flexible) {
    if (first == "velocity" || first == "omega") return Effect::start_motion;
    if (first == "at") return Effect::position;
    if (first == "angle_deg") return Effect::shape;
    if (path == "points") return Effect::points;
  }
  throw Refusal(say::field_not_changeable(piece.id(), kind, path));
}

bool has_slide(const World& world, const Ids& ids) {
  return std::ranges::any_of(world.ports(), [&](const PortPlace& port) {
    return port.kind == PortPlace::Kind::slide && ids.contains(piece_of(port.name));
  });
}

// A loose piece moves to stay on its mount, and on a rail only if it has no other. Otherwise it stays, and
// its neighbours make room.
void refit(Draft& bench, const std::string& id, const std::vector<proto::Connection>& connections) {
  const World world(bench.snapshot());
  std::vector<std::pair<Ids, Point>> sides;
  std::optional<Point> to_mount;
  for (const proto::Connection& c : connections) {
    const proto::Connection outwards = seen_from(c, id);
    const Ids side = bench.assembly(piece_of(outwards.b()));
    const Point by = gap(world, outwards);
    if (!bench.at(id).fixed() && bench.any_fixed(side) && !(to_mount && has_slide(world, side)))
      to_mount = by;
    sides.emplace_back(side, -by);
  }
  const Point own_shift = to_mount.value_or(Point());
  Ids shifted;
  bench.at(id).shift(own_shift);
  for (const auto& [side, by] : sides) {
    for (const std::string& other : side) {
      if (shifted.insert(other).second) bench.at(other).shift(by + own_shift);
    }
  }
  bench.connections.insert(bench.connections.end(), connections.begin(), connections.end());
}

// Each old hole's place in the new list. One that has gone from it was given a new distance, if as many came.
std::map<int, int> holes_followed(const Holes& before, const Holes& after) {
  constexpr double same_hole = 1e-4;
  std::map<int, int> places;
  std::vector<int> gone;
  std::vector<int> fresh(after.size());
  std::iota(fresh.begin(), fresh.end(), 0);
  for (int hole = 0; hole < before.size(); ++hole) {
    const auto same = std::ranges::find_if(
        fresh, [&](int other) { return std::abs(after.Get(other) - before.Get(hole)) < same_hole; });
    if (same == fresh.end()) {
      gone.push_back(hole);
    } else {
      places[hole] = *same;
      fresh.erase(same);
    }
  }
  for (std::size_t i = 0; i < gone.size() && gone.size() == fresh.size(); ++i) places[gone[i]] = fresh[i];
  return places;
}

// Ports that a list numbers, such as a lever's holes, get new names with it. What hangs in one stays in it.
void renumber_holes(Draft& bench, const proto::Piece& before, const schema::Field& list) {
  const std::string& id = before.id();
  const auto holes_of = [&](const proto::Piece& piece) {
    return schema::spec_of(piece).GetReflection()->GetRepeatedFieldRef<double>(schema::spec_of(piece), &list);
  };
  const std::map<int, int> places = holes_followed(holes_of(before), holes_of(bench.at(id).piece));
  const std::string prefix = id + "." + schema::facts_of(list).numbers_ports();
  for (proto::Connection& c : bench.connections) {
    if (!touches(c, id)) continue;
    std::string& port = piece_of(c.a()) == id ? *c.mutable_a() : *c.mutable_b();
    if (!port.starts_with(prefix)) continue;
    const auto place = places.find(std::stoi(port.substr(prefix.size())));
    if (place == places.end()) throw Refusal(say::hole_in_use(piece_of(seen_from(c, id).b())));
    port = prefix + std::to_string(place->second);
  }
}

// Takes a new list of points, but leaves those that are in use where they are, and returns whether one of
// them is still to move. What is hooked to a point stays with it if it keeps its name, or else its place.
bool rename_points(Draft& bench, const proto::Piece& values) {
  const std::string& id = values.id();
  proto::Piece& piece = bench.at(id).piece;
  const proto::Piece old = piece;
  *piece.mutable_points() = values.points();
  auto& points = *piece.mutable_points();
  const auto named = [](auto& list, const std::string& name) {
    return std::ranges::find(list, name, &proto::NamedPoint::name);
  };
  bool moves = false;
  for (proto::Connection& c : bench.connections) {
    if (!touches(c, id)) continue;
    std::string& port = piece_of(c.a()) == id ? *c.mutable_a() : *c.mutable_b();
    const auto was = named(old.points(), port_name(port));
    if (was == old.points().end()) continue;
    auto now = named(points, was->name());
    if (now == points.end()) {
      now = std::ranges::find_if(points, [&](const proto::NamedPoint& fresh) {
        return point(fresh.at()) == point(was->at()) &&
               named(old.points(), fresh.name()) == old.points().end();
      });
    }
    if (now == points.end()) throw Refusal(say::point_in_use(piece_of(seen_from(c, id).b()), was->name()));
    port = id + "." + now->name();
    if (point(now->at()) == point(was->at())) continue;
    *now->mutable_at() = was->at();
    moves = true;
  }
  return moves;
}

void keep_motion(const proto::PieceState& before, proto::PieceState& after) {
  for (int i = 0; i < after.bodies_size(); ++i) {
    const proto::BodyState& was = before.bodies(i < before.bodies_size() ? i : 0);
    after.mutable_bodies(i)->set_vx(was.vx());
    after.mutable_bodies(i)->set_vy(was.vy());
    after.mutable_bodies(i)->set_omega(was.omega());
  }
}

// A piece that has run off the bench is changed on it, and then put back.
void wherever_it_is(Draft& bench, const std::string& id, const auto& action) {
  const Point by = fetch_back(bench, id);
  action();
  if (by == Point()) return;
  settle(bench);
  shift_states(bench, bench.mechanisms({id}), -by);
}

void reshape(Draft& bench, const proto::Piece& values, const std::vector<std::string>& paths) {
  const std::string& id = values.id();
  const Draft before = bench;
  const Slack slack = lift(bench, bench.flexibles_on(cargo_in(World(before.snapshot()), {id})));
  author_in_place(bench, {id});
  const proto::Piece old = bench.at(id).piece;
  for (const std::string& path : paths) copy_field(values, path, bench.at(id).piece);
  for (const schema::Field* field : schema::fields_of_kind(old)) {
    if (!schema::facts_of(*field).numbers_ports().empty()) renumber_holes(bench, old, *field);
  }

  const auto stays = [&](const proto::Connection& c) {
    return !touches(c, id) || bench.at(piece_of(c.a())).flexible() || bench.at(piece_of(c.b())).flexible();
  };
  const auto first_off = std::stable_partition(bench.connections.begin(), bench.connections.end(), stays);
  const std::vector<proto::Connection> off(first_off, bench.connections.end());
  bench.connections.erase(first_off, bench.connections.end());
  refit(bench, id, off);
  for (const Part& part : reseated(before, bench, id)) bench.at(part.id()) = part;
  lay(bench, slack);
  interlock(bench, id);
  if (bench.step > 0 && before.at(id).state) keep_motion(*before.at(id).state, *bench.at(id).state);
}

}  // namespace

void change(Draft& bench, const proto::ChangePiece& edit) {
  const proto::Piece& values = edit.piece();
  const std::string& id = values.id();
  if (edit.fields().empty()) throw Refusal(say::no_field_named(id));

  std::map<Effect, std::vector<std::string>> paths;
  for (const std::string& path : Ids(edit.fields().begin(), edit.fields().end())) {
    paths[effect_of(bench.at(id).piece, path)].push_back(path);
  }
  for (const std::string& path : paths[Effect::none]) copy_field(values, path, bench.at(id).piece);
  if (!paths[Effect::points].empty() && rename_points(bench, values))
    paths[Effect::shape].emplace_back("points");
  if (!paths[Effect::shape].empty())
    wherever_it_is(bench, id, [&] { reshape(bench, values, paths[Effect::shape]); });
  if (!paths[Effect::position].empty()) {
    proto::Piece moved;
    *moved.mutable_at() = vec(bench.at(id).position());
    for (const std::string& path : paths[Effect::position]) copy_field(values, path, moved);
    proto::MovePiece step;
    step.set_piece(id);
    *step.mutable_to() = moved.at();
    move(bench, step);
  }
  if (!paths[Effect::start_motion].empty()) {
    wherever_it_is(bench, id, [&] {
      author_in_place(bench, {id});
      for (const std::string& path : paths[Effect::start_motion])
        copy_field(values, path, bench.at(id).piece);
    });
  }
}

}  // namespace ropelab::edit
