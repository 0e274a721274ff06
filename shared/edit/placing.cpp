// Edits that put pieces somewhere. They move and latch by the World's own rules, as a hand does.
#include <algorithm>
#include <numbers>
#include <utility>

#include "base/refusal.hpp"
#include "edit/edits.hpp"
#include "edit/footprint.hpp"
#include "edit/refitting.hpp"
#include "edit/ropes.hpp"
#include "equipment/dimensions.hpp"
#include "say/edits.hpp"

namespace ropelab::edit {
namespace {

// Refuses if none of them can go there, as when a chain is too short.
void shift_pieces(World& world, const Ids& ids, const proto::Vec& by, double turn = 0,
                  const proto::Vec& about = {}) {
  const Draft before(world.capture());
  try {
    world.shift({ids.begin(), ids.end()}, by, turn, about);
  } catch (const Refusal&) {
    throw Refusal(say::piece_held_in_place(*ids.begin()));
  }
  const Draft after(world.capture());
  const auto stayed = [&](const auto& id) { return after.at(id).position() == before.at(id).position(); };
  if (turn == 0 && point(by) != Point() && std::ranges::all_of(ids, stayed))
    throw Refusal(say::piece_held_in_place(*ids.begin()));
}

// A fixed pulley's strap stays upright, and so cannot keep hold of what turns round it.
void check_still_joined(const World& before, const World& after, const Draft& bench) {
  constexpr double parted = 1e-3;
  for (const proto::Connection& c : bench.connections) {
    if (bench.at(piece_of(c.a())).flexible() || bench.at(piece_of(c.b())).flexible()) continue;
    if (std::abs(point(after.gap(c))) > std::abs(point(before.gap(c))) + parted)
      throw Refusal(say::turn_parts_ports(piece_of(c.a()), piece_of(c.b())));
  }
}

// What has come along with it is nothing to latch onto.
void snap(World& world, const std::string& id, const Ids& cargo = {}, bool may_turn = true) {
  Phrase why_not;
  const auto latch = world.latch(id, &why_not);
  const bool on_rider = latch && port_name(latch->connection().b()) != "teeth" &&
                        cargo.contains(piece_of(latch->connection().b()));
  if (!latch || on_rider) return world.set_down({id}, may_turn);
  if (!why_not.empty()) throw Refusal(why_not);
  world.snap(latch->connection());
}

// A hand would carry only one end.
void shift_flexible(Draft& bench, const std::string& id, Point by) {
  const Slack slack = lift(bench, {id});
  bench.at(id).shift(by);
  lay(bench, slack);
}

}  // namespace

void place(Draft& bench, const proto::PlacePiece& edit, Names& names) {
  proto::Piece piece = edit.piece();
  const std::string kind = schema::kind_name(piece);
  if (kind.empty()) throw Refusal(say::kind_unknown());
  if (piece.id().empty()) piece.set_id(names.next_like(kind));
  if (schema::is(piece, Trait::FLEXIBLE)) {
    engine::lay_ends(piece);
    piece.clear_at();
  }
  bench.parts.push_back({piece});

  World world(bench.snapshot());
  if (edit.snap()) snap(world, piece.id());
  bench = Draft(world.capture());
}

proto::Piece given_room(const proto::Piece& piece, const Draft& bench, const Draft& setup) {
  Draft alone;
  proto::PlacePiece trial;
  *trial.mutable_piece() = piece;
  Names names;
  place(alone, trial, names);
  Part& part = alone.parts.front();
  part.shift(way_to_room(alone, {part.id()}, {}, {&bench, &setup}));
  part.piece.set_id(piece.id());
  return part.piece;
}

void move(Draft& bench, const proto::MovePiece& edit) {
  if (edit.has_angle_deg()) {
    proto::ChangePiece turn;
    turn.mutable_piece()->set_id(edit.piece());
    turn.mutable_piece()->set_angle_deg(edit.angle_deg());
    turn.add_fields("angle_deg");
    change(bench, turn);
  }
  if (edit.has_to()) {
    check_place(bench, point(edit.to()));
    fetch_back(bench, edit.piece());
  }
  const Point from = bench.at(edit.piece()).position();
  const Point to = edit.has_to() ? point(edit.to()) : from;
  if (bench.at(edit.piece()).flexible()) shift_flexible(bench, edit.piece(), to - from);
  World world(bench.snapshot());
  const Ids cargo = cargo_in(world, {edit.piece()});
  if (!bench.at(edit.piece()).flexible() && to != from) shift_pieces(world, {edit.piece()}, vec(to - from));
  if (edit.snap()) snap(world, edit.piece(), cargo, !edit.has_angle_deg());
  bench = Draft(world.capture());
  if (bench.step == 0) give_start_motion(bench, cargo);
}

void move_together(Draft& bench, const proto::MoveTogether& edit) {
  const Ids ids(edit.pieces().begin(), edit.pieces().end());
  if (ids.empty()) throw Refusal(say::nothing_to_move());
  const double turn = std::remainder(edit.turn_deg(), 360) * std::numbers::pi / 180;
  const Point about = point(edit.about());
  for (const std::string& id : ids)
    check_place(bench, about + (bench.at(id).position() - about) * std::polar(1.0, turn) + point(edit.by()));

  World world(bench.snapshot());
  const Ids cargo = cargo_in(world, ids);
  shift_pieces(world, ids, edit.by(), turn, edit.about());
  const Draft before = std::exchange(bench, Draft(world.capture()));
  if (turn != 0) check_still_joined(World(before.snapshot()), world, bench);
  if (bench.step == 0) give_start_motion(bench, cargo);
}

void connect(Draft& bench, const proto::Connection& ports) {
  World world(bench.snapshot());
  Ids cargo = cargo_in(world, {piece_of(ports.a())});
  world.bring(ports);
  bench = Draft(world.capture());
  cargo.merge(bench.assembly(piece_of(ports.b())));
  if (bench.step == 0) give_start_motion(bench, cargo);
}

}  // namespace ropelab::edit
