#include "scene/named_readings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <string_view>

#include "base/ascii.hpp"
#include "base/refusal.hpp"
#include "equipment/port_motion.hpp"
#include "say/common.hpp"
#include "say/engine.hpp"
#include "say/files.hpp"
#include "scene/masses.hpp"
#include "schema/readings.hpp"

namespace ropelab {
namespace {

using Number = std::optional<double>;

template <class Pieces>
const auto* with_id(const Pieces& pieces, std::string_view id) {
  const auto found = std::find_if(pieces.begin(), pieces.end(), [&](const auto& p) { return p.id() == id; });
  return found == pieces.end() ? nullptr : &*found;
}

Number field_of(const schema::Message* message, std::string_view name) {
  if (!message) return std::nullopt;
  const schema::Field* field = schema::find_field(message->GetDescriptor(), name);
  if (field->has_presence() && !message->GetReflection()->HasField(*message, field)) return std::nullopt;
  return schema::number_in(*message, *field);
}

// "bar.b.vx" is of the piece "bar" and its port "b".
struct ReadingName {
  explicit ReadingName(const std::string& text)
      : id(text.substr(0, text.find('.'))), key(text.substr(text.rfind('.') + 1)) {
    if (text.find('.') != text.rfind('.')) port = text.substr(id.size() + 1, text.rfind('.') - id.size() - 1);
  }

  std::string id;
  std::string key;
  std::optional<std::string> port;
};

// Works out the formulas of proto/reading_table.proto, for one piece, one port or "scene".
class Reckoner {
 public:
  Reckoner(const ReadingName& name, const proto::Snapshot& snapshot, const proto::Readings& readings)
      : snapshot_(snapshot),
        readings_(readings),
        piece_(with_id(snapshot.scene().equipment(), name.id)),
        state_(with_id(snapshot.pieces(), name.id)),
        own_(with_id(readings.pieces(), name.id)) {
    if (name.port) {
      port_ = engine::motion_of_port(snapshot, name.id, *name.port);
      tables_ = {&schema::port_readings()};
      return;
    }
    if (piece_) masses_.add(*piece_, state_, own_, snapshot.scene().rules());
    tables_ = {&schema::piece_readings()};
    if (name.id == "scene") tables_.push_back(&schema::bench_readings());  // A piece may have that id too.
  }

  // NaN while a gate has yet to measure it.
  Number read(std::string_view key) const {
    if (key == "speed" && !port_ && state_ && state_->has_timing()) key = "gate_speed";
    for (const schema::ReadingTable* table : tables_) {
      if (const Number value = read(key, *table)) return value;
    }
    return std::nullopt;
  }

  std::set<std::string> keys() const {
    std::set<std::string> known;
    for (const schema::ReadingTable* table : tables_) {
      for (const auto& [key, facts] : *table) {
        if (read(key)) known.insert(key);
      }
    }
    return known;
  }

 private:
  Number read(std::string_view key, const schema::ReadingTable& table) const {
    const auto row = table.find(key);
    if (row == table.end()) return std::nullopt;
    const proto::ReadingFacts& formula = row->second;
    bool known = true;
    const auto of = [&](const std::string& name, double if_none = 0) {
      const Number value = name.empty() ? if_none : term(name, table);
      known = known && value;
      return value.value_or(if_none);
    };
    double value = 0;
    for (const std::string& name : formula.sum()) value += of(name);
    for (const std::string& name : formula.size()) value = std::hypot(value, of(name));
    value = (value - of(formula.less())) * of(formula.times(), 1) / of(formula.per(), 1);
    return known ? Number(value) : std::nullopt;
  }

  Number term(const std::string& name, const schema::ReadingTable& table) const {
    if (name == "pi") return std::numbers::pi;
    if (name[0] >= '0' && name[0] <= '9') return std::stod(name);
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos) return read(name, table);
    const std::string_view source = std::string_view(name).substr(0, dot);
    const std::string_view field = std::string_view(name).substr(dot + 1);
    if (source == "body")
      return field_of(state_ && !state_->bodies().empty() ? &state_->bodies(0) : nullptr, field);
    if (source == "rope") return field_of(state_ && state_->has_rope() ? &state_->rope() : nullptr, field);
    if (source == "own") return field_of(own_, field);
    if (source == "energy") return field_of(readings_.has_energy() ? &readings_.energy() : nullptr, field);
    if (source == "piece") return field_of(piece_, field);
    if (source == "moving") return masses_.of_piece(field);
    if (source == "all") return all_masses().of_bench(field);
    if (source == "port") return of_port(field);
    if (source != "timing") return sum_of_forces(source, field);
    if (!state_ || !state_->has_timing()) return std::nullopt;
    return field_of(&state_->timing(), field).value_or(NAN);
  }

  // A snapshot and its readings are in the order of the equipment.
  Masses all_masses() const {
    Masses all;
    const proto::Scene& scene = snapshot_.scene();
    for (int i = 0; i < std::min(scene.equipment_size(), snapshot_.pieces_size()); ++i) {
      all.add(scene.equipment(i), &snapshot_.pieces(i),
              i < readings_.pieces_size() ? &readings_.pieces(i) : nullptr, scene.rules());
    }
    return all;
  }

  Number of_port(std::string_view field) const {
    if (!port_) return std::nullopt;
    if (!field.starts_with('v')) return field_of(&port_->at, field);
    return port_->velocity ? field_of(&*port_->velocity, field.substr(1)) : NAN;
  }

  Number sum_of_forces(std::string_view kind, std::string_view axis) const {
    if (!own_ || !masses_.of_piece("mass")) return std::nullopt;
    // The server takes a whole diagram out if it would give a secret away, and that is no balance of forces.
    if (own_->forces().empty() && !snapshot_.scene().rules().hidden().empty()) return std::nullopt;
    double sum = 0;
    for (const proto::Force& force : own_->forces()) {
      if (kind == "forces" || kind == ascii_lower(proto::Force::Kind_Name(force.kind())))
        sum += schema::number_in(force.force(), axis);
    }
    return sum;
  }

  const proto::Snapshot& snapshot_;
  const proto::Readings& readings_;
  const proto::Piece* piece_;
  const proto::PieceState* state_;
  const proto::PieceReadings* own_;
  std::optional<engine::PortMotion> port_;
  Masses masses_;
  std::vector<const schema::ReadingTable*> tables_;
};

std::string listed(const auto& words) {
  std::string list;
  for (const std::string& word : words) list += (list.empty() ? "" : ", ") + word;
  return list;
}

}  // namespace

std::optional<double> find_reading(const std::string& name, const proto::Snapshot& snapshot,
                                   const proto::Readings& readings) {
  if (name.find('.') == std::string::npos) return std::nullopt;
  const ReadingName parts(name);
  const Number value = Reckoner(parts, snapshot, readings).read(parts.key);
  return value && std::isnan(*value) ? std::nullopt : value;
}

double named_reading(const std::string& name, const proto::Snapshot& snapshot,
                     const proto::Readings& readings) {
  if (name.find('.') == std::string::npos) throw Refusal(say::reading_malformed(name));
  const ReadingName parts(name);
  const Reckoner reckoner(parts, snapshot, readings);
  if (const Number value = reckoner.read(parts.key)) return *value;
  const proto::Piece* piece = with_id(snapshot.scene().equipment(), parts.id);
  if (!piece && (parts.id != "scene" || parts.port)) throw Refusal(say::reading_of_no_piece(name, parts.id));
  const std::set<std::string> keys = reckoner.keys();
  if (parts.port && keys.empty()) {
    const std::vector<std::string> ports = engine::port_names(*piece);
    throw Refusal(
        say::at_place(name, say::no_such_port(parts.id + "." + *parts.port, ports.size(), listed(ports))));
  }
  const std::string owner = name.substr(0, name.rfind('.'));
  throw Refusal(say::no_such_reading(name, owner, parts.key, keys.size(), listed(keys)));
}

}  // namespace ropelab
