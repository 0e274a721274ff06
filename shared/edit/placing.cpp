// Edits that put pieces somewhere. They move and latch by the World's own rules, as a hand does.
#include <algorithm>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/edits.hpp"
#include "edit/footprint.hpp"
#include "edit/refitting.hpp"
#include "edit/ropes.hpp"
#include "equipment/dimensions.hpp"
#include "equipment/edges.hpp"
#include "say/edits.hpp"

namespace ropelab::edit {
namespace {

constexpr SeatId builder = 0;

void carry(World& world, const std::string& id, Point from, Point by) {
  world.grab(builder, id, vec(from), true);
  world.move(builder, vec(from + by));
  world.drop(builder);
}

void snap(World& world, const std::string& id) {
  Phrase why_not;
  const auto latch = world.latch(id, &why_not);
  if (!latch) return;
  if (!why_not.empty()) throw Refusal(why_not);
  world.snap(latch->connection());
}

// A hand would carry only one end.
void shift_flexible(Draft& bench, const std::string& id, Point by) {
  const Slack slack = lift(bench, {id});
  bench.at(id).shift(by);
  lay(bench, slack);
}

Point just_clear(const Draft& bench, const Ids& ids) {
  const Box box = bounds(bench, ids);
  return (box.high - box.low).real() + 0.05;
}

// The original may be tied to something that is not copied, so its ends are spelled out.
void spell_out_ends(const Part& original, proto::Piece& copy) {
  if (original.flexible()) schema::set_missing_ends(copy, vec(original.ends()[0]), vec(original.ends()[1]));
}

// "Left weight 2" from "Left weight", so that people can tell them apart.
void name_copy(const Draft& bench, proto::Piece& copy) {
  std::string stem = copy.name();
  const std::size_t space = stem.find_last_not_of("0123456789");
  if (space != std::string::npos && stem[space] == ' ') stem.resize(space);
  if (stem.empty() || stem.size() + 5 > limits::id_characters) return;
  const auto has_name = [&](const Part& part) { return part.piece.name() == copy.name(); };
  for (int number = 2; std::ranges::any_of(bench.parts, has_name); ++number)
    copy.set_name(stem + " " + std::to_string(number));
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
  const std::optional<Point> by = shift_to_room(bounds(alone, {part.id()}), {&bench, &setup});
  if (!by) throw Refusal(say::bench_has_no_room());
  part.shift(*by);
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
    if (!on_bench(bench, point(edit.to())))
      throw Refusal(say::place_off_bench(limits::bench_half_width, engine::lowest_place(bench.settings),
                                         limits::bench_height));
    fetch_back(bench, edit.piece());
  }
  const Point from = bench.at(edit.piece()).position();
  const Point to = edit.has_to() ? point(edit.to()) : from;
  if (bench.at(edit.piece()).flexible()) shift_flexible(bench, edit.piece(), to - from);
  World world(bench.snapshot());
  if (!bench.at(edit.piece()).flexible() && to != from) {
    carry(world, edit.piece(), from, to - from);
    if (Draft(world.capture()).at(edit.piece()).position() == from) {
      throw Refusal(say::piece_held_in_place(edit.piece()));
    }
  }
  if (edit.snap()) snap(world, edit.piece());
  bench = Draft(world.capture());
  if (bench.step == 0) give_start_motion(bench, bench.assembly(edit.piece()));
}

void duplicate(Draft& bench, const proto::DuplicatePieces& edit, Names& names) {
  const Ids ids(edit.pieces().begin(), edit.pieces().end());
  if (ids.empty()) throw Refusal(say::nothing_to_duplicate());
  const Point by = edit.has_by() ? point(edit.by()) : just_clear(bench, ids);
  std::map<std::string, std::string> copy_of;
  for (const std::string& id : ids) copy_of[id] = names.next_like(bench.at(id).id());

  Draft originals = bench;
  author_in_place(originals, ids);
  for (Part copy : originals.parts) {
    if (!ids.contains(copy.id())) continue;
    spell_out_ends(bench.at(copy.id()), copy.piece);
    wrap_copies(copy.piece, copy_of);
    copy.piece.set_id(copy_of[copy.id()]);
    name_copy(bench, copy.piece);
    copy.shift(by);
    bench.parts.push_back(copy);
  }

  const auto copied_port = [&](const auto& port) { return copy_of[piece_of(port)] + "." + port_name(port); };
  for (const proto::Connection& c : originals.connections) {
    if (!ids.contains(piece_of(c.a())) || !ids.contains(piece_of(c.b()))) continue;
    bench.connections.push_back(connection(copied_port(c.a()), copied_port(c.b())));
  }
  for (proto::Surface surface : originals.surfaces) {
    if (!ids.contains(surface.a()) && !ids.contains(surface.b())) continue;
    if (ids.contains(surface.a())) surface.set_a(copy_of[surface.a()]);
    if (ids.contains(surface.b())) surface.set_b(copy_of[surface.b()]);
    bench.surfaces.push_back(surface);
  }
  Originals original_of;
  for (const auto& [id, copy] : copy_of) {
    original_of[copy] = id;
    drop_unused_pins(bench, copy);
  }
  follow_rules(originals.scene(), bench, original_of);
}

void connect(Draft& bench, const proto::Connection& ports) {
  World world(bench.snapshot());
  const Point by = gap(world, ports);
  carry(world, piece_of(ports.a()), port_position(world, ports.a()), by);
  world.hook(ports);
  bench = Draft(world.capture());
  if (bench.step == 0) give_start_motion(bench, bench.assembly(piece_of(ports.a())));
}

}  // namespace ropelab::edit
