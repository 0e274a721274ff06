#include "edit/ropes.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/edits.hpp"
#include "edit/refitting.hpp"
#include "equipment/edges.hpp"
#include "say/edits.hpp"

namespace ropelab::edit {
namespace {

constexpr double least_span = 0.05;  // A pulley's guard stops a load there.
constexpr double clear_of_floor = 0.1;
constexpr double taut_within = 1e-4;

const Part& rope_at(const Draft& bench, const std::string& id) {
  const Part& part = bench.at(id);
  if (!part.piece.has_rope()) throw Refusal(say::not_a_rope(id));
  return part;
}

// An end that can move along its span, with whatever hangs from it.
struct LooseEnd {
  bool is_a;
  Point at;
  Point span;  // From the nearest bend to the end.
  Ids load;
};

// A free end if there is one, else the lower of those with a loose load.
std::optional<LooseEnd> loose_end(const Draft& bench, const Part& rope) {
  const auto& route = rope.state->rope().route();
  const int last = route.size() - 1;
  std::vector<LooseEnd> ends = {{false, point(route[last]), point(route[last]) - departure(route[last - 1])},
                                {true, point(route[0]), point(route[0]) - arrival(route[1])}};
  for (const proto::Connection& c : bench.connections) {
    if (!touches(c, rope.id())) continue;
    const proto::Connection tie = seen_from(c, rope.id());
    ends[port_name(tie.a()) == "a" ? 1 : 0].load.merge(bench.assembly(piece_of(tie.b())));
  }
  const auto held = [&](const std::string& id) { return bench.at(id).fixed() || bench.at(id).flexible(); };
  std::erase_if(ends, [&](const LooseEnd& end) { return std::ranges::any_of(end.load, held); });
  if (ends.empty()) return std::nullopt;
  return std::ranges::min(ends, {},
                          [](const auto& end) { return std::pair(!end.load.empty(), end.at.imag()); });
}

// How far an end can go outwards before it nears the floor.
double room_below(const LooseEnd& end, double floor) {
  const double fall_per_metre = -end.span.imag() / std::abs(end.span);
  if (fall_per_metre < 1e-3) return limits::rope_metres;
  return std::max(0.0, (end.at.imag() - floor - clear_of_floor) / fall_per_metre);
}

}  // namespace

Ids authored_wheels(const proto::Piece& piece) {
  Ids ids;
  for (const proto::Around& around : piece.rope().around()) ids.insert(around.wheel());
  ids.erase("");
  return ids;
}

void wrap_copies(proto::Piece& copy, const std::map<std::string, std::string>& copy_of) {
  if (!copy.has_rope()) return;
  for (proto::Around& around : *copy.mutable_rope()->mutable_around())
    around.set_wheel(copy_of.at(around.wheel()));
}

Point arrival(const proto::Bend& bend) {
  return point(bend) + std::polar(std::abs(bend.radius()), bend.arrive());
}

Point departure(const proto::Bend& bend) {
  const double heading = bend.arrive() + std::copysign(bend.sweep(), bend.radius());
  return point(bend) + std::polar(std::abs(bend.radius()), heading);
}

double route_length(const proto::RopeState& rope) {
  double length = 0;
  for (int i = 0; i < rope.route_size(); ++i) {
    const proto::Bend& bend = rope.route(i);
    length += std::abs(bend.radius()) * bend.sweep();
    if (i > 0) length += std::abs(arrival(bend) - departure(rope.route(i - 1)));
  }
  return length;
}

Slack lift(Draft& bench, const Ids& flexibles) {
  Slack slack;
  for (const std::string& id : flexibles) {
    const Part& part = bench.at(id);
    if (!part.piece.has_rope() || part.piece.rope().loop() || part.piece.rope().has_stiffness()) continue;
    const double spare = part.state->rope().length() - route_length(part.state->rope());
    if (spare > taut_within) slack[id] = spare;
  }
  author_in_place(bench, flexibles);
  for (const std::string& id : flexibles) {
    proto::Piece& piece = bench.at(id).piece;
    if (piece.has_rope() && !piece.rope().has_stiffness()) piece.mutable_rope()->clear_length();
  }
  return slack;
}

void lay(Draft& bench, const Slack& slack) {
  Draft taut = bench;
  settle(taut);
  for (const auto& [id, spare] : slack) {
    bench.at(id).piece.mutable_rope()->set_length(taut.at(id).state->rope().length() + spare);
  }
  settle(bench);
}

void set_length(Draft& bench, const proto::SetRopeLength& edit) {
  const std::string& id = edit.rope();
  const Part rope = rope_at(bench, id);
  if (rope.piece.rope().loop()) throw Refusal(say::belt_length_fixed(id));
  const double taut = route_length(rope.state->rope());
  const double length = edit.has_length() ? edit.length() : taut;
  if (!(length >= limits::least_rope_metres && length <= limits::rope_metres)) {
    throw Refusal(say::rope_length_out_of_range(limits::least_rope_metres, limits::rope_metres));
  }

  // An elastic one leaves its load where it is, as a spring does.
  if (rope.piece.rope().has_stiffness()) {
    author_in_place(bench, {id});
    bench.at(id).piece.mutable_rope()->set_length(length);
    return settle(bench);
  }

  // A taut rope stays taut if it can, so that a pendulum can be given a new length and simply let go.
  const std::optional<LooseEnd> end = loose_end(bench, rope);
  const bool was_taut = rope.state->rope().length() < taut + 1e-3;
  double pay_out = std::min(length - taut, 0.0);
  if (end && was_taut && length > taut)
    pay_out = std::min(length - taut, room_below(*end, engine::lowest_place(bench.settings)));
  if (pay_out < 0 && (!end || std::abs(end->span) + pay_out < least_span)) {
    throw Refusal(say::rope_too_short_here(id));
  }

  Ids flexibles = end && pay_out != 0 ? bench.flexibles_on(end->load) : Ids();
  flexibles.insert(id);
  Slack slack = lift(bench, flexibles);
  slack[id] = length - taut - pay_out;
  if (pay_out != 0) {
    const Point by = pay_out * end->span / std::abs(end->span);
    for (const std::string& load : end->load) bench.at(load).shift(by);
    proto::Rope& cord = *bench.at(id).piece.mutable_rope();
    if (end->load.empty()) *(end->is_a ? cord.mutable_a_at() : cord.mutable_b_at()) = vec(end->at + by);
  }
  lay(bench, slack);
}

void set_turns(Draft& bench, const proto::SetRopeTurns& edit) {
  if (!rope_at(bench, edit.rope()).wrapped().contains(edit.wheel())) {
    throw Refusal(say::wheel_not_wrapped(edit.rope(), edit.wheel()));
  }
  const Slack slack = lift(bench, {edit.rope()});
  for (proto::Around& around : *bench.at(edit.rope()).piece.mutable_rope()->mutable_around()) {
    if (around.wheel() != edit.wheel()) continue;
    around.set_turns(edit.turns());
    break;
  }
  lay(bench, slack);
}

}  // namespace ropelab::edit
