// Edits that put pieces somewhere. They move and latch by the World's own rules, as a hand does.
#include <algorithm>

#include "base/refusal.hpp"
#include "edit/edits.hpp"
#include "edit/footprint.hpp"
#include "edit/refitting.hpp"
#include "scene/text.hpp"

namespace ropelab::edit {
namespace {

constexpr SeatId builder = 0;

void carry(World& world, const std::string& id, Point from, Point by) {
  world.grab(builder, id, vec(from), true);
  world.move(builder, vec(from + by));
  world.drop(builder);
}

void snap(World& world, const std::string& id) {
  const auto latch = world.latch(id);
  if (!latch) return;
  if (!latch->refusal().empty()) throw Refusal(latch->refusal());
  world.hook(latch->connection());

  // A cogwheel dropped between two others meshes with both, if it fits where it now is.
  const auto second = world.latch(id);
  if (!second || port_name(latch->connection().a()) != "teeth") return;
  if (port_name(second->connection().a()) != "teeth" || !second->refusal().empty()) return;
  const Draft bench(world.capture());
  const Part& cogwheel = bench.at(id);
  const double module = 2 * cogwheel.pitch_radius() / cogwheel.piece.cogwheel().teeth();
  if (std::abs(gap(bench, world, second->connection())) < module) world.hook(second->connection());
}

// A hand would carry only one end.
void shift_flexible(Draft& bench, const std::string& id, Point by) {
  const Slack slack = lift(bench, {id});
  bench.at(id).shift(by);
  lay(bench, slack);
}

template <class HasEnds>
void default_ends(HasEnds& piece, Point a, Point b) {
  if (!piece.has_a_at()) *piece.mutable_a_at() = vec(a);
  if (!piece.has_b_at()) *piece.mutable_b_at() = vec(b);
}

Point just_clear(const Draft& bench, const Ids& ids) {
  const Box box = bounds(bench, ids);
  return (box.high - box.low).real() + 0.05;
}

// The original may be tied to something that is not copied, so its ends are spelled out.
void spell_out_ends(const Part& original, proto::Piece& copy) {
  const proto::PieceState& state = *original.state;
  if (copy.has_spring()) default_ends(*copy.mutable_spring(), point(state.bodies(0)), point(state.bodies(1)));
  if (copy.has_rope() && !copy.rope().loop()) {
    default_ends(*copy.mutable_rope(), point(state.rope().route(0)), point(*state.rope().route().rbegin()));
  }
}

}  // namespace

void place(Draft& bench, const proto::PlacePiece& edit, Names& names) {
  proto::Piece piece = edit.piece();
  const auto* kind = proto::Piece::descriptor()->FindFieldByNumber(piece.kind_case());
  if (!kind) throw Refusal("the piece to place is of no kind that this server knows");
  if (piece.id().empty()) piece.set_id(names.next_like(kind->name()));

  const Point at = point(piece.at());
  if (piece.has_spring())
    default_ends(*piece.mutable_spring(), at, at - Point(0, piece.spring().rest_length()));
  if (piece.has_rope() && !piece.rope().loop()) {
    const double half = piece.rope().has_length() ? piece.rope().length() / 2 : 0.5;
    default_ends(*piece.mutable_rope(), at - half, at + half);
  }
  bench.parts.push_back({piece});
  if (bench.parts.back().flexible()) bench.parts.back().piece.clear_at();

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
  if (!by) throw Refusal("there is no room left on the bench for that");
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
    if (!on_bench(point(edit.to())))
      throw Refusal("that place is off the bench, where x is from -10 m to 10 m and y from 0 m to 20 m");
    fetch_back(bench, edit.piece());
  }
  const Point from = bench.at(edit.piece()).position();
  const Point to = edit.has_to() ? point(edit.to()) : from;
  if (bench.at(edit.piece()).flexible()) shift_flexible(bench, edit.piece(), to - from);
  World world(bench.snapshot());
  if (!bench.at(edit.piece()).flexible() && to != from) {
    carry(world, edit.piece(), from, to - from);
    if (Draft(world.capture()).at(edit.piece()).position() == from) {
      throw Refusal(in_quotes(edit.piece()) + " is held where it is by what it is joined to");
    }
  }
  if (edit.snap()) snap(world, edit.piece());
  bench = Draft(world.capture());
  if (bench.step == 0) give_start_motion(bench, bench.assembly(edit.piece()));
}

void duplicate(Draft& bench, const proto::DuplicatePieces& edit, Names& names) {
  const Ids ids(edit.pieces().begin(), edit.pieces().end());
  if (ids.empty()) throw Refusal("no piece is chosen to duplicate");
  const Point by = edit.has_by() ? point(edit.by()) : just_clear(bench, ids);
  std::map<std::string, std::string> copy_of;
  for (const std::string& id : ids) copy_of[id] = names.next_like(bench.at(id).id());

  Draft originals = bench;
  author_in_place(originals, ids);
  for (Part copy : originals.parts) {
    if (!ids.contains(copy.id())) continue;
    spell_out_ends(bench.at(copy.id()), copy.piece);
    for (int i = 0; i < copy.piece.rope().around_size(); ++i) {
      std::string& wheel = *copy.piece.mutable_rope()->mutable_around(i)->mutable_wheel();
      if (!ids.contains(wheel)) {
        throw Refusal(in_quotes(copy.id()) + " runs round " + in_quotes(wheel) + ", so copy that with it");
      }
      wheel = copy_of[wheel];
    }
    copy.piece.set_id(copy_of[copy.id()]);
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
  for (const auto& [id, copy] : copy_of) original_of[copy] = id;
  follow_rules(originals.scene(), bench, original_of);
}

void connect(Draft& bench, const proto::Connection& ports) {
  World world(bench.snapshot());
  const Point by = gap(bench, world, ports);
  carry(world, piece_of(ports.a()), port_position(world, ports.a()), by);
  world.hook(ports);
  bench = Draft(world.capture());
  if (bench.step == 0) give_start_motion(bench, bench.assembly(piece_of(ports.a())));
}

}  // namespace ropelab::edit
