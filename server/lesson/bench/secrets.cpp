#include "server/lesson/bench/secrets.hpp"

#include <algorithm>
#include <array>

#include "edit/draft.hpp"
#include "scene/rule_names.hpp"

namespace ropelab {
namespace {

using google::protobuf::Message;
using proto::Force;

// What goes with a name.
enum Part : unsigned {
  force = 1 << 0,
  torque = 1 << 1,
  work = 1 << 2,
  stretch = 1 << 3,
  tension = 1 << 4,
  diagram = 1 << 5,  // The forces on a piece, from which its acceleration is read.
  energy = 1 << 6,
  pull = 1 << 7,     // What hands feel.
  handled = 1 << 8,  // The diagram of whatever a hand pulls.
  momentum = 1 << 9,
  motion = 1 << 10,
};

// The ledger sums the work of every hand and drive, and the heat of every brake. Its two readings go
// together, since either follows from the other and the energy.
constexpr unsigned told_by_ledger = energy | work | pull | torque;

struct Kind {
  std::string_view word;
  unsigned parts;
};

constexpr auto reading_kinds = std::to_array<Kind>({
    {"force", force | pull},
    {"torque", torque},
    {"work", work},
    {"stretch", stretch},
    {"tension", tension | stretch | pull},
    {"acceleration", diagram},
    {"motion", motion},
});

constexpr auto value_kinds = std::to_array<Kind>({
    {"mass", diagram | momentum | force | energy | pull},
    {"wheel_mass", diagram | momentum | energy | pull},
    {"friction", 0},
    {"stiffness", energy},
    {"damping", 0},
    {"rest_length", energy | stretch},
    {"brake_torque", torque | work},
    {"motor", torque | work},
    {"max_torque", torque | work},
    {"rpm", 0},
    {"force", force | work | pull},
    {"max_force", force | work | pull},
});

constexpr auto scene_kinds = std::to_array<Kind>({
    {"gravity", diagram | energy | pull},
    {"hand_force", pull | handled},
    {"surfaces", 0},
    {"energy", energy},
});

// The page's keys for a piece's readings. The rest are motion.
constexpr auto source_kinds = std::to_array<Kind>({
    {"a", diagram},
    {"ax", diagram},
    {"ay", diagram},
    {"net_force", diagram},
    {"net_fx", diagram},
    {"net_fy", diagram},
    {"normal", diagram},
    {"friction", diagram},
    {"px", momentum | motion},
    {"py", momentum | motion},
    {"tension_a", tension},
    {"tension_b", tension},
    {"force", force},
    {"torque", torque},
    {"work", work},
    {"stretch", stretch},
    {"length", 0},
});

// And those for the whole bench's.
constexpr auto bench_source_kinds = std::to_array<Kind>({
    {"kinetic", energy},
    {"gravitational", energy},
    {"spring", energy},
    {"energy", energy},
    {"thermal", told_by_ledger},
    {"total", told_by_ledger},
    {"work", told_by_ledger},
});

const Kind* among(const auto& kinds, std::string_view word) {
  const auto found = std::ranges::find(kinds, word, &Kind::word);
  return found == kinds.end() ? nullptr : &*found;
}

bool of_field(const RuleName& name) { return name.path.find('.') != std::string::npos; }

const Kind* hidden_kind(const RuleName& name) {
  const std::string word = name.path.substr(name.path.rfind('.') + 1);
  if (name.of_scene()) return of_field(name) ? nullptr : among(scene_kinds, word);
  return of_field(name) ? among(value_kinds, word) : among(reading_kinds, word);
}

unsigned parts_of(const RuleName& name) { return hidden_kind(name) ? hidden_kind(name)->parts : 0; }

// A motor or a force stays present, so that the page still draws one.
void blank(Message& message, std::string_view path) {
  const RuleName name(path);
  const auto* field = message.GetDescriptor()->FindFieldByName(name.piece);
  const auto& reflection = *message.GetReflection();
  if (!field) return;
  if (!field->message_type() || field->is_repeated()) return reflection.ClearField(&message, field);
  if (!reflection.HasField(message, field)) return;
  Message& inner = *reflection.MutableMessage(&message, field);
  name.path.empty() ? inner.Clear() : blank(inner, name.path);
}

bool is_instrument(const proto::Piece& piece) { return piece.has_spring() || piece.has_force_meter(); }

// Whether those parts of a piece are the pull that it passes on to others.
bool hides_pull(const proto::Piece& piece, unsigned parts) {
  if (piece.has_rope()) return (parts & tension) != 0;
  return (is_instrument(piece) || piece.has_puller()) && (parts & force) != 0;
}

// Those pieces, and the ropes that go on from them with nothing else on the knot.
edit::Ids with_ropes_in_line(const edit::Draft& bench, edit::Ids ids) {
  std::map<std::string, int> ties;
  for (const proto::Connection& c : bench.connections) {
    ++ties[c.a()];
    ++ties[c.b()];
  }
  std::multimap<std::string, std::string> neighbours;
  for (const proto::Connection& c : bench.connections) {
    if (ties[c.a()] > 1 || ties[c.b()] > 1) continue;
    neighbours.emplace(edit::piece_of(c.a()), edit::piece_of(c.b()));
    neighbours.emplace(edit::piece_of(c.b()), edit::piece_of(c.a()));
  }
  for (std::vector<std::string> open(ids.begin(), ids.end()); !open.empty();) {
    const auto [first, last] = neighbours.equal_range(open.back());
    open.pop_back();
    for (auto next = first; next != last; ++next) {
      const edit::Part* other = bench.find(next->second);
      if (other && other->piece.has_rope() && ids.insert(other->id()).second) open.push_back(other->id());
    }
  }
  return ids;
}

void take_parts(unsigned parts, proto::PieceReadings& own) {
  if (parts & force) own.clear_force();
  if (parts & torque) own.clear_torque();
  if (parts & work) own.clear_work();
  if (parts & stretch) own.clear_stretch();
  // A diagram that lacked one force would give a wrong acceleration, so it goes whole.
  if (parts & diagram || (parts & handled && std::ranges::count(own.forces(), Force::HAND, &Force::kind) > 0))
    own.clear_forces();
  if (parts & tension) {
    own.clear_tension_a();
    own.clear_tension_b();
    own.clear_strands();
  }
}

}  // namespace

Secrets::Secrets(const proto::Snapshot& snapshot, const Hidden& hidden) {
  edit::Ids pullers;
  for (const std::string& text : hidden) {
    const RuleName name(text);
    const unsigned parts = parts_of(name);
    anywhere_ |= parts;
    if (name.of_scene()) values_.insert("." + name.path);
    for (const proto::Piece& piece : snapshot.scene().equipment()) {
      if (!name.of_scene() && !name.covers(piece)) continue;
      parts_[piece.id()] |= parts;
      if (hides_pull(piece, parts)) pullers.insert(piece.id());
      if (of_field(name)) values_.insert(piece.id() + ".set" + name.path.substr(name.path.find('.')));
    }
  }
  if (!pullers.empty()) spread(snapshot, pullers);
}

// Every mount, wheel and load of a mechanism feels a pull in it, or a simple multiple of that.
void Secrets::spread(const proto::Snapshot& snapshot, const edit::Ids& pullers) {
  const edit::Draft bench(snapshot);
  const edit::Ids in_line = with_ropes_in_line(bench, pullers);
  const edit::Ids mechanisms = bench.mechanisms(pullers);
  for (const edit::Part& part : bench.parts) {
    if (part.piece.has_rope() && in_line.contains(part.id())) parts_[part.id()] |= tension | stretch;
    if (mechanisms.contains(part.id()) && !is_instrument(part.piece))
      parts_[part.id()] |= force | torque | work | diagram;
  }
}

// A source is "PIECE.KEY", perhaps with ".slope" or the like, or "PIECE.set.FIELD". The bench's have no
// PIECE.
bool Secrets::are_told_by(const std::string& source) const {
  if (std::ranges::any_of(values_, [&](const std::string& value) { return is_within(source, value); }))
    return true;
  const std::string id = source.substr(0, source.find('.'));
  const std::string key = RuleName(RuleName(source).path).piece;
  if (id.empty() && key.starts_with("hand")) return anywhere_ & (key.ends_with("work") ? pull | work : pull);
  if (id.empty()) return among(bench_source_kinds, key) && among(bench_source_kinds, key)->parts & anywhere_;
  if (key == "set" || !parts_.contains(id)) return false;
  const Kind* kind = among(source_kinds, key.starts_with("strand") ? "tension_a" : std::string_view(key));
  const unsigned told = kind ? kind->parts : unsigned{motion};
  return (parts_.at(id) & (told & diagram ? told | handled : told)) != 0;
}

void Secrets::take_from(proto::Frame& frame) const {
  for (proto::Hand& hand : *frame.mutable_hands()) {
    if (anywhere_ & pull) hand.clear_force();
    if (anywhere_ & (pull | work)) hand.clear_work();
  }
  if (!frame.has_readings()) return;
  proto::Readings& readings = *frame.mutable_readings();
  if (anywhere_ & energy) readings.clear_energy();
  if (anywhere_ & told_by_ledger && readings.has_energy()) {
    readings.mutable_energy()->clear_thermal();
    readings.mutable_energy()->clear_work();
  }
  const auto& equipment = frame.snapshot().scene().equipment();
  for (int i = 0; i < std::min(readings.pieces_size(), equipment.size()); ++i) {
    if (const auto own = parts_.find(equipment[i].id()); own != parts_.end())
      take_parts(own->second, *readings.mutable_pieces(i));
  }
}

Hidden hidden_in(const proto::Scene& scene) { return bound_by(scene.rules().hidden(), scene); }

bool can_be_hidden(std::string_view name) { return hidden_kind(RuleName(name)) != nullptr; }

bool has_source(const proto::Scene& scene, const std::string& source) {
  const std::string id = source.substr(0, source.find('.'));
  return id.empty() || std::ranges::count(scene.equipment(), id, &proto::Piece::id) > 0;
}

bool is_reading(std::string_view text) {
  const RuleName name(text);
  return name.of_scene() ? name.path == "energy" : !of_field(name);
}

void veil(proto::Snapshot& snapshot, const Hidden& hidden) {
  proto::Scene& scene = *snapshot.mutable_scene();
  const Hidden listed(scene.rules().hidden().begin(), scene.rules().hidden().end());
  for (const std::string& text : hidden) {
    if (!listed.contains(text)) scene.mutable_rules()->add_hidden(text);
    const RuleName name(text);
    if (parts_of(name) & told_by_ledger) {
      snapshot.clear_thermal();
      snapshot.clear_work();
    }
    if (is_reading(text)) continue;
    if (name.of_scene()) {
      blank(scene, name.path);
      continue;
    }
    for (proto::Piece& piece : *scene.mutable_equipment()) {
      if (name.covers(piece)) blank(piece, name.path);
    }
  }
}

void veil(proto::Frame& frame, const Hidden& hidden) {
  if (frame.has_snapshot()) veil(*frame.mutable_snapshot(), hidden);
  Secrets(frame.snapshot(), hidden).take_from(frame);
}

}  // namespace ropelab
