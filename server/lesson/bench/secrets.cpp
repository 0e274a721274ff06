#include "server/lesson/bench/secrets.hpp"

#include <algorithm>
#include <array>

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
  pull = 1 << 7,  // What hands feel.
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
    {"tension", tension | pull},
    {"acceleration", diagram},
    {"motion", 0},
});

constexpr auto value_kinds = std::to_array<Kind>({
    {"mass", diagram | energy | pull},
    {"wheel_mass", diagram | energy | pull},
    {"friction", 0},
    {"stiffness", energy},
    {"damping", 0},
    {"rest_length", energy | stretch},
    {"brake_torque", torque | work},
    {"motor", torque | work},
    {"max_torque", torque | work},
    {"rpm", 0},
    {"force", force | work},
    {"max_force", force | work},
});

constexpr auto scene_kinds = std::to_array<Kind>({
    {"gravity", diagram | energy | pull},
    {"hand_force", pull},
    {"surfaces", 0},
    {"energy", energy},
});

struct Name {
  explicit Name(std::string_view text) : piece(text.substr(0, text.find('.'))) {
    if (piece.size() < text.size()) path = text.substr(piece.size() + 1);
  }

  bool of_scene() const { return piece == "scene"; }
  bool of_field() const { return path.find('.') != std::string_view::npos; }

  const Kind* kind() const {
    const auto among = [&](const auto& kinds) -> const Kind* {
      const auto found = std::ranges::find(kinds, path.substr(path.rfind('.') + 1), &Kind::word);
      return found == kinds.end() ? nullptr : &*found;
    };
    return of_field() ? (of_scene() ? nullptr : among(value_kinds))
                      : (of_scene() ? among(scene_kinds) : among(reading_kinds));
  }

  unsigned parts() const { return kind() ? kind()->parts : 0; }

  bool covers(const proto::Piece& each) const {
    if (of_scene()) return true;
    if (piece != "*" && piece != each.id()) return false;
    const auto* its_kind = proto::Piece::descriptor()->FindFieldByNumber(each.kind_case());
    return !of_field() || (its_kind && Name(path).piece == its_kind->name());
  }

  std::string_view piece;
  std::string_view path;
};

// A motor or a force stays present, so that the page still draws one.
void blank(Message& message, std::string_view path) {
  const Name name(path);
  const auto* field = message.GetDescriptor()->FindFieldByName(std::string(name.piece));
  const auto& reflection = *message.GetReflection();
  if (!field) return;
  if (!field->message_type() || field->is_repeated()) return reflection.ClearField(&message, field);
  if (!reflection.HasField(message, field)) return;
  Message& inner = *reflection.MutableMessage(&message, field);
  name.path.empty() ? inner.Clear() : blank(inner, name.path);
}

// A diagram that lacked one force would give a wrong acceleration, so it goes whole.
void drop_diagrams_with(Force::Kind kind, proto::Readings& readings) {
  for (proto::PieceReadings& piece : *readings.mutable_pieces()) {
    if (std::ranges::count(piece.forces(), kind, &Force::kind) > 0) piece.clear_forces();
  }
}

void veil(proto::Readings& readings, const proto::Scene& scene, const Name& name, unsigned parts) {
  if (parts & energy) readings.clear_energy();
  if (parts & told_by_ledger && readings.has_energy()) {
    readings.mutable_energy()->clear_thermal();
    readings.mutable_energy()->clear_work();
  }
  std::set<Force::Kind> felt;
  for (int i = 0; i < std::min(readings.pieces_size(), scene.equipment_size()); ++i) {
    const proto::Piece& piece = scene.equipment(i);
    if (!name.covers(piece)) continue;
    proto::PieceReadings& own = *readings.mutable_pieces(i);
    if (parts & force) own.clear_force();
    if (parts & torque) own.clear_torque();
    if (parts & work) own.clear_work();
    if (parts & stretch) own.clear_stretch();
    if (parts & diagram) own.clear_forces();
    if (parts & tension) {
      own.clear_tension_a();
      own.clear_tension_b();
      own.clear_strands();
    }
    if (parts & tension && piece.has_rope()) felt.insert(Force::TENSION);
    if (parts & force && piece.has_spring()) felt.insert(Force::SPRING);
    if (parts & force && (piece.has_force_meter() || piece.has_puller())) felt.insert(Force::HOOK);
  }
  for (const Force::Kind kind : felt) drop_diagrams_with(kind, readings);
}

}  // namespace

Hidden hidden_in(const proto::Scene& scene) {
  return {scene.rules().hidden().begin(), scene.rules().hidden().end()};
}

bool can_be_hidden(std::string_view name) { return Name(name).kind() != nullptr; }

bool is_reading(std::string_view text) {
  const Name name(text);
  return name.of_scene() ? name.path == "energy" : !name.of_field();
}

void veil(proto::Snapshot& snapshot, const Hidden& hidden) {
  proto::Scene& scene = *snapshot.mutable_scene();
  const Hidden listed = hidden_in(scene);
  for (const std::string& text : hidden) {
    if (!listed.contains(text)) scene.mutable_rules()->add_hidden(text);
    const Name name(text);
    if (name.parts() & told_by_ledger) {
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
  for (const std::string& text : hidden) {
    const Name name(text);
    const unsigned parts = name.parts();
    if (frame.has_readings()) veil(*frame.mutable_readings(), frame.snapshot().scene(), name, parts);
    for (proto::Hand& hand : *frame.mutable_hands()) {
      if (parts & pull) hand.clear_force();
      if (parts & (pull | work)) hand.clear_work();
    }
    if (text == "scene.hand_force" && frame.has_readings()) {
      drop_diagrams_with(Force::HAND, *frame.mutable_readings());
    }
  }
}

}  // namespace ropelab
