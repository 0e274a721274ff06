// A stroke becomes a rope or a belt. The World finds what it wraps; this finds what its ends land on.
#include <algorithm>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/edits.hpp"
#include "edit/refitting.hpp"
#include "equipment/dimensions.hpp"
#include "say/edits.hpp"

namespace ropelab::edit {
namespace {

using Stroke = std::vector<Point>;

constexpr double default_reach = 0.05;
constexpr double deliberate_sag = 1.2;  // A bare stroke this much longer than its chord is meant slack.

std::vector<proto::Vec> vecs(const Stroke& stroke) {
  std::vector<proto::Vec> result;
  std::ranges::transform(stroke, std::back_inserter(result), vec);
  return result;
}

double length_of(const Stroke& stroke) {
  double length = 0;
  for (std::size_t i = 1; i < stroke.size(); ++i) length += std::abs(stroke[i] - stroke[i - 1]);
  return length;
}

Stroke checked_stroke(const proto::DrawRope& edit) {
  if (edit.stroke_size() > limits::stroke_points) {
    throw Refusal(say::stroke_too_long(limits::stroke_points));
  }
  Stroke stroke;
  for (const proto::Vec& at : edit.stroke()) stroke.push_back(point(at));
  const double length = length_of(stroke);
  if (!std::isfinite(length)) throw Refusal(say::stroke_not_finite());
  if (length < 2 * limits::least_rope_metres) throw Refusal(say::stroke_too_short());
  return stroke;
}

std::vector<PortPlace> ports_for_tying(const Draft& bench, const World& world) {
  std::vector<PortPlace> ports = world.ports();
  std::erase_if(ports, [&](const PortPlace& port) {
    // An end that stops on a mounted hub is wound on that.
    if (port_name(port.name) == "axle") {
      const Part& wheel = bench.at(piece_of(port.name));
      if (wheel.fixed() && wheel.is(Trait::TOOTHED)) return true;
    }
    return port.kind != PortPlace::Kind::point && !(port.kind == PortPlace::Kind::end && port.free);
  });
  return ports;
}

// Moves the stroke's last point onto the port that it lands on, if any, and takes that from the list.
std::optional<std::string> land(Stroke& stroke, std::vector<PortPlace>& ports, double reach) {
  const auto distance_to = [](Point at) {
    return [at](const PortPlace& port) { return std::abs(point(port.at) - at); };
  };
  const Point end = stroke.back();
  auto port = std::ranges::min_element(ports, {}, distance_to(end));
  if (port == ports.end() || distance_to(end)(*port) > reach) return std::nullopt;

  // A stroke that ends in the middle of a piece means the side that it came in by.
  if (port_name(port->name) == "centre") {
    const std::string piece = piece_of(port->name);
    const auto before = std::find_if(stroke.rbegin(), stroke.rend() - 1,
                                     [&](Point at) { return std::abs(at - end) > 2 * reach; });
    port = std::ranges::min_element(ports, {}, [&](const PortPlace& side) {
      return std::pair(piece_of(side.name) != piece, distance_to(*before)(side));
    });
  }
  const Point at = point(port->at);
  while (stroke.size() > 2 && std::abs(stroke[stroke.size() - 2] - end) < std::abs(at - end))
    stroke.pop_back();
  stroke.back() = at;
  std::string name = port->name;
  ports.erase(port);
  return name;
}

// An end that stops on the wheel that it last went round is wound on that wheel's rim.
std::optional<std::string> wind_on(const Draft& bench, proto::Around& wrap, Point end, double reach) {
  const Part& wheel = bench.at(wrap.wheel());
  const double radius = engine::dimensions_of(wheel.piece).rim_radius;
  if (radius == 0 || std::abs(end - wheel.position()) > radius + reach / 4) return std::nullopt;
  wrap.set_turns(std::max(wrap.turns(), 1U));
  return wheel.id() + ".rim";
}

// It may overshoot its start, as a hand-drawn loop does.
bool closes(const Stroke& stroke, double reach) {
  const auto first_quarter = stroke.begin() + static_cast<std::ptrdiff_t>(stroke.size() / 4 + 1);
  const auto near_end = [&](Point at) { return std::abs(at - stroke.back()) < 2 * reach; };
  return length_of(stroke) > 6 * reach && std::any_of(stroke.begin(), first_quarter, near_end);
}

std::optional<proto::Rope> belt_along(const World& world, const Stroke& stroke) {
  try {
    proto::Rope belt = world.trace(vecs(stroke), true).rope();
    if (belt.around_size() >= 2) return belt;
  } catch (const Refusal&) {
    return std::nullopt;  // Then it was meant as a rope.
  }
  return std::nullopt;
}

}  // namespace

void draw_rope(Draft& bench, const proto::DrawRope& edit, Names& names) {
  const double reach = edit.has_reach() ? edit.reach() : default_reach;
  if (!(reach >= 0 && reach <= 1)) throw Refusal(say::stroke_reach_out_of_range());
  const Stroke drawn = checked_stroke(edit);
  const World world(bench.snapshot());

  Stroke stroke = drawn;
  std::vector<PortPlace> ports = ports_for_tying(bench, world);
  std::ranges::reverse(stroke);
  std::optional<std::string> a = land(stroke, ports, reach);
  std::ranges::reverse(stroke);
  std::optional<std::string> b = land(stroke, ports, reach);

  std::optional<proto::Rope> belt;
  if (edit.loop()) belt = world.trace(vecs(drawn), true).rope();
  if (!edit.has_loop() && !(a && b) && closes(drawn, reach)) belt = belt_along(world, drawn);
  proto::Piece piece;
  piece.set_id(names.next_like(belt ? "belt" : "rope"));
  proto::Rope& rope = *piece.mutable_rope() = belt ? *belt : world.trace(vecs(stroke), false).rope();
  rope.clear_length();

  if (!belt) {
    auto& around = *rope.mutable_around();
    if (around.empty() && length_of(stroke) > deliberate_sag * std::abs(stroke.back() - stroke.front())) {
      rope.set_length(length_of(stroke));
    }
    if (!b && !around.empty()) b = wind_on(bench, *around.rbegin(), stroke.back(), reach);
    if (!a && !around.empty() && b != around[0].wheel() + ".rim") {
      a = wind_on(bench, around[0], stroke.front(), reach);
    }
    if (a) bench.connections.push_back(connection(piece.id() + ".a", *a));
    if (b) bench.connections.push_back(connection(piece.id() + ".b", *b));
  }
  bench.parts.push_back({piece});
}

}  // namespace ropelab::edit
