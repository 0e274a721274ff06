// A pin is a point on each of two pieces, and the connection between those.
#include <algorithm>

#include "base/refusal.hpp"
#include "edit/edits.hpp"
#include "edit/locks.hpp"
#include "edit/refitting.hpp"
#include "equipment/dimensions.hpp"
#include "say/edits.hpp"
#include "schema/pairs.hpp"
#include "world/pins.hpp"

namespace ropelab::edit {
namespace {

using engine::add_point;
using engine::board_stem;
using engine::find_point;
using engine::point_stem;

constexpr double port_reach = 0.008;  // A pin that is this near a port goes through it.
constexpr double same_spot = 1e-6;

bool is_numbered(std::string_view name, std::string_view stem) {
  return name.size() > stem.size() && name.starts_with(stem) &&
         name.find_first_not_of("0123456789", stem.size()) == std::string_view::npos;
}

struct Side {
  std::string id;
  Spot spot;

  std::string port() const { return id + "." + spot.port; }
};

// One place for both, which is that of a port if either has one near. A bare port or a slide has the last
// word.
std::vector<Side> find_sides(const Draft& bench, const proto::PinPieces& edit) {
  const World world(bench.snapshot());
  std::vector<Side> sides{{edit.a()}};
  if (!edit.b().empty()) sides.push_back({edit.b()});
  proto::Vec at = edit.at();
  for (const double reach : {port_reach, same_spot}) {
    for (Side& side : sides) {
      const std::optional<Spot> spot = world.spot(side.id, at, reach, edit.clamp());
      if (!spot) throw Refusal(say::pin_misses_piece(side.id));
      side.spot = *spot;
      at = spot->at;
    }
  }
  return sides;
}

bool is_on_board(const Draft& bench, const Side& side) {
  return std::ranges::any_of(bench.connections, [&](const proto::Connection& c) {
    const proto::Connection own = seen_from(c, side.id);
    return own.a() == side.port() && is_numbered(piece_of(own.b()), board_stem);
  });
}

}  // namespace

void pin(Draft& bench, const proto::PinPieces& edit, Names& names) {
  if (edit.a() == edit.b() && bench.find(edit.a())) throw Refusal(say::pin_needs_two_pieces(edit.a()));
  std::vector<Side> sides = find_sides(bench, edit);

  // Each new point is a clamp. If both sides have their port, the one that moves needs another.
  const auto clamps = [&](const Side& side) {
    const proto::NamedPoint* own = find_point(bench.at(side.id).piece, side.spot.port);
    return side.spot.port.empty() || (own && own->clamp());
  };
  if (edit.clamp() && std::ranges::none_of(sides, clamps))
    (bench.at(edit.a()).fixed() ? sides.back() : sides.front()).spot.port.clear();
  for (Side& side : sides) {
    if (side.spot.port.empty())
      side.spot.port = add_point(bench.at(side.id).piece, side.spot.local, edit.clamp());
  }

  if (edit.b().empty()) {
    if (is_on_board(bench, sides.front())) throw Refusal(say::already_pinned(edit.a()));
    Part& board = bench.parts.emplace_back();
    board.piece.set_id(names.next_like(std::string(board_stem)));
    *board.piece.mutable_at() = sides.front().spot.at;
    sides.push_back({board.id(), {.port = engine::fix_to_board(board.piece)}});
  }
  const proto::Connection made = connection(sides.front().port(), sides.back().port());
  if (std::ranges::any_of(bench.connections, [&](const auto& c) { return schema::same_pair(c, made); }))
    throw Refusal(say::already_pinned(edit.a()));
  bench.connections.push_back(made);
}

void drop_unused_pins(Draft& bench, const std::string& id) {
  auto& points = *bench.at(id).piece.mutable_points();
  const auto unused = [&](const proto::NamedPoint& own) {
    return is_numbered(own.name(), point_stem) && !bench.connected(id + "." + own.name());
  };
  points.erase(std::remove_if(points.begin(), points.end(), unused), points.end());
}

// What is locked stays as it is, so that a student can still unhook it.
void clear_up_pins(const Draft& before, Draft& bench) {
  for (const proto::Connection& c : before.connections) {
    for (const std::string& port : {c.a(), c.b()}) {
      const std::string id = piece_of(port);
      const bool board = is_numbered(id, board_stem);
      if (!board && !is_numbered(port_name(port), point_stem)) continue;
      if (!bench.find(id) || bench.connected(port) || is_locked(bench, id, "points")) continue;
      drop_unused_pins(bench, id);
      if (!board) continue;
      World world(bench.snapshot());
      world.remove(id);
      bench = Draft(world.capture());
    }
  }
}

}  // namespace ropelab::edit
