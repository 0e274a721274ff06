#include "edit/refitting.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/footprint.hpp"
#include "equipment/dimensions.hpp"
#include "equipment/edges.hpp"
#include "equipment/vectors.hpp"
#include "say/edits.hpp"
#include "world/resting.hpp"

namespace ropelab::edit {
namespace {

engine::Toothed toothed(const Part& part) {
  const proto::BodyState& body = part.state->bodies(0);
  return {engine::dimensions_of(part.piece).teeth, {body.x(), body.y()}, body.angle()};
}

void turn_to_mesh(const Part& driver, Part& driven) {
  const engine::Nudge nudge = engine::nudge_to_mesh(toothed(driven), toothed(driver));
  proto::BodyState& body = *driven.state->mutable_bodies(0);
  body.set_angle(body.angle() + nudge.turn);
  driven.shift_state(point(engine::to_proto(nudge.shift)));
}

}  // namespace

void settle(Draft& bench) { bench = Draft(World(bench.snapshot()).capture()); }

bool on_bench(const Draft& bench, Point at) {
  return std::abs(at.real()) <= limits::bench_half_width &&
         at.imag() >= engine::lowest_place(bench.settings) && at.imag() <= limits::bench_height;
}

void check_place(const Draft& bench, Point at) {
  if (on_bench(bench, at)) return;
  throw Refusal(say::place_off_bench(limits::bench_half_width, engine::lowest_place(bench.settings),
                                     limits::bench_height));
}

// A rope's end may lie a hair into the floor.
bool all_on_bench(const Draft& bench, const Ids& ids) {
  const bool floor = engine::has_floor_edge(bench.settings);
  const auto is_on = [&](const auto& at) {
    return on_bench(bench, {at.x(), floor ? std::max(at.y(), 0.0) : at.y()});
  };
  return std::ranges::all_of(ids, [&](const std::string& id) {
    const std::optional<proto::PieceState>& state = bench.at(id).state;
    return !state ||
           (std::ranges::all_of(state->bodies(), is_on) && std::ranges::all_of(state->rope().route(), is_on));
  });
}

bool lift_out_of_floor(Draft& bench, const Part& part) {
  if (!engine::has_floor_edge(bench.settings)) return false;
  if (!part.state || part.state->bodies().empty() || part.state->bodies(0).y() >= 0) return false;
  const Ids ids = bench.mechanisms({part.id()});
  if (bench.any_fixed(ids)) return false;
  shift_states(bench, ids, {0, -part.state->bodies(0).y()});
  return true;
}

Point fetch_back(Draft& bench, const std::string& id) {
  const Ids ids = bench.mechanisms({id});
  if (all_on_bench(bench, ids) || bench.any_fixed(ids)) return {};
  settle(bench);
  const auto [low, high] = bounds(bench, ids);
  const bool too_far = std::max(high.imag(), -low.imag()) > limits::bench_height;
  const Point by(-(low + high).real() / 2, too_far ? -low.imag() : 0);
  shift_states(bench, ids, by);
  return by;
}

void shift_states(Draft& bench, const Ids& ids, Point by) {
  for (const std::string& id : ids) bench.at(id).shift_state(by);
}

void author_in_place(Draft& bench, const Ids& ids) {
  for (const std::string& id : ids) {
    if (!all_on_bench(bench, {id})) throw Refusal(say::piece_off_bench(id));
  }
  proto::Scene now = World(bench.snapshot()).as_scene();
  for (proto::Piece& piece : *now.mutable_equipment()) {
    if (!ids.contains(piece.id())) continue;
    Part& part = bench.at(piece.id());
    piece.set_omega(part.piece.omega());
    piece.clear_velocity();
    if (part.piece.has_velocity()) *piece.mutable_velocity() = part.piece.velocity();
    part = {piece};
  }
}

bool give_start_motion(Draft& bench, Ids ids) {
  std::erase_if(ids, [&](const std::string& id) {
    const Part* part = bench.find(id);
    return !part || part->flexible() ||
           (point(part->piece.velocity()) == Point() && part->piece.omega() == 0);
  });
  if (ids.empty()) return false;
  author_in_place(bench, ids);
  settle(bench);
  return true;
}

Ids cargo_in(const World& world, const Ids& ids) {
  const std::vector<std::string> cargo = world.cargo({ids.begin(), ids.end()});
  return {cargo.begin(), cargo.end()};
}

Point port_position(const World& world, const std::string& name) {
  for (const PortPlace& port : world.ports()) {
    if (port.name == name) return point(port.at);
  }
  throw Refusal(say::port_not_on_bench(name));
}

Point gap(const World& world, const proto::Connection& ports) {
  const Point between = port_position(world, ports.b()) - port_position(world, ports.a());
  // Any place on a rim fits, so its wheel's centre stands for it.
  return port_name(ports.a()) == "rim" || port_name(ports.b()) == "rim" ? between : point(world.gap(ports));
}

std::vector<Part> reseated(const Draft& before, const Draft& bench, const std::string& reshaped) {
  proto::Snapshot snapshot = bench.snapshot();
  const std::vector<std::string> moved = engine::reseat(before.snapshot(), snapshot, reshaped);
  const Draft after(snapshot);
  std::vector<Part> parts;
  for (const std::string& id : moved) {
    Part& part = parts.emplace_back(after.at(id));
    if (id == reshaped) *part.piece.mutable_at() = vec(part.position());
  }
  return parts;
}

void interlock(Draft& bench, const std::string& cogwheel) {
  Ids done = {cogwheel};
  for (std::vector<std::string> open = {cogwheel}; !open.empty();) {
    const std::string id = open.back();
    open.pop_back();
    for (const proto::Connection& c : bench.connections) {
      if (!touches(c, id)) continue;
      const std::string other = seen_from(c, id).b();
      const bool meshed = port_name(other) == "teeth";
      if ((!meshed && port_name(other) != "shaft") || !done.insert(piece_of(other)).second) continue;
      // A point of any piece may have that name.
      if (meshed && toothed(bench.at(piece_of(other))).teeth.count > 0)
        turn_to_mesh(bench.at(id), bench.at(piece_of(other)));
      open.push_back(piece_of(other));
    }
  }
}

}  // namespace ropelab::edit
