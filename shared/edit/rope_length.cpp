// Edits that give a rope more cord or less.
#include <algorithm>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/edits.hpp"
#include "edit/refitting.hpp"
#include "scene/text.hpp"

namespace ropelab::edit {
namespace {

constexpr double least_span = 0.05;  // A pulley's guard stops a load there.
constexpr double clear_of_floor = 0.1;

const Part& rope_at(const Draft& bench, const std::string& id) {
  const Part& part = bench.at(id);
  if (!part.piece.has_rope()) throw Refusal(in_quotes(id) + " is not a rope");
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
double room_below(const LooseEnd& end) {
  const double fall_per_metre = -end.span.imag() / std::abs(end.span);
  if (fall_per_metre < 1e-3) return limits::rope_metres;
  return std::max(0.0, (end.at.imag() - clear_of_floor) / fall_per_metre);
}

}  // namespace

void set_length(Draft& bench, const proto::SetRopeLength& edit) {
  const std::string& id = edit.rope();
  const Part rope = rope_at(bench, id);
  if (rope.piece.rope().loop()) throw Refusal(in_quotes(id) + " is a belt, and as long as its wheels need");
  const double taut = route_length(rope.state->rope());
  const double length = edit.has_length() ? edit.length() : taut;
  if (!(length >= limits::least_size && length <= limits::rope_metres)) {
    throw Refusal("a rope's length must be from 0.01 m to 200 m");
  }

  // A taut rope stays taut if it can, so that a pendulum can be given a new length and simply let go.
  const std::optional<LooseEnd> end = loose_end(bench, rope);
  const bool was_taut = rope.state->rope().length() < taut + 1e-3;
  double pay_out = std::min(length - taut, 0.0);
  if (end && was_taut && length > taut) pay_out = std::min(length - taut, room_below(*end));
  if (pay_out < 0 && (!end || std::abs(end->span) + pay_out < least_span)) {
    throw Refusal(in_quotes(id) + " can't be that short where it runs now; move its ends closer first");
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
    throw Refusal(in_quotes(edit.rope()) + " does not run round " + in_quotes(edit.wheel()));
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
