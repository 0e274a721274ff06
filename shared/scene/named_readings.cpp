#include "scene/named_readings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>

#include "base/ascii.hpp"
#include "base/refusal.hpp"
#include "say/files.hpp"
#include "scene/rule_names.hpp"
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

// Works out the formulas of proto/reading_table.proto, for one piece or for "scene".
class Reckoner {
 public:
  Reckoner(std::string_view id, const proto::Snapshot& snapshot, const proto::Readings& readings)
      : scene_(snapshot.scene()),
        piece_(with_id(scene_.equipment(), id)),
        state_(with_id(snapshot.pieces(), id)),
        own_(with_id(readings.pieces(), id)),
        energy_(id == "scene" && readings.has_energy() ? &readings.energy() : nullptr) {}

  // A piece may be named "scene" too.
  Number read(std::string_view key) const {
    const Number of_piece = read(key, schema::piece_readings());
    return of_piece ? of_piece : read(key, schema::bench_readings());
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
    if (source == "energy") return field_of(energy_, field);
    if (source == "piece") return field_of(piece_, field);
    if (source == "moving") return moving_mass();
    return sum_of_forces(source, field);
  }

  // A student's frames hold 0 for a hidden mass.
  Number moving_mass() const {
    if (!piece_ || !schema::is(*piece_, schema::Trait::LOOSE)) return std::nullopt;
    double mass = 0;
    for (const schema::Field* field : schema::fields_of_kind(*piece_)) {
      const unsigned times = schema::facts_of(*field).weighs();
      if (times == 0) continue;
      const double value = schema::number_in(schema::spec_of(*piece_), *field);
      if (value == 0 && is_hidden(schema::kind_name(*piece_) + "." + field->name())) return std::nullopt;
      mass += times * value;
    }
    return mass > 0 ? Number(mass) : std::nullopt;
  }

  bool is_hidden(const std::string& path) const {
    return std::ranges::any_of(scene_.rules().hidden(), [&](const std::string& rule) {
      const RuleName name(rule);
      return name.covers(*piece_) && is_within(path, name.path);
    });
  }

  Number sum_of_forces(std::string_view kind, std::string_view axis) const {
    if (!own_ || !moving_mass()) return std::nullopt;
    // The server takes a whole diagram out if it would give a secret away, and that is no balance of forces.
    if (own_->forces().empty() && !scene_.rules().hidden().empty()) return std::nullopt;
    double sum = 0;
    for (const proto::Force& force : own_->forces()) {
      if (kind == "forces" || kind == ascii_lower(proto::Force::Kind_Name(force.kind())))
        sum += schema::number_in(force.force(), axis);
    }
    return sum;
  }

  const proto::Scene& scene_;
  const proto::Piece* piece_;
  const proto::PieceState* state_;
  const proto::PieceReadings* own_;
  const proto::Energy* energy_;
};

}  // namespace

std::optional<double> find_reading(const std::string& name, const proto::Snapshot& snapshot,
                                   const proto::Readings& readings) {
  const auto dot = name.rfind('.');
  if (dot == std::string::npos) return std::nullopt;
  return Reckoner(name.substr(0, dot), snapshot, readings).read(name.substr(dot + 1));
}

double named_reading(const std::string& name, const proto::Snapshot& snapshot,
                     const proto::Readings& readings) {
  if (const auto value = find_reading(name, snapshot, readings)) return *value;
  const auto dot = name.rfind('.');
  if (dot == std::string::npos) throw Refusal(say::reading_malformed(name));
  const std::string id = name.substr(0, dot);
  if (id != "scene" && !with_id(snapshot.scene().equipment(), id))
    throw Refusal(say::reading_of_no_piece(name, id));
  std::set<std::string> keys;
  for (const schema::ReadingTable* table : {&schema::piece_readings(), &schema::bench_readings()}) {
    for (const auto& [key, facts] : *table) {
      if (Reckoner(id, snapshot, readings).read(key)) keys.insert(key);
    }
  }
  std::string known;
  for (const std::string& key : keys) known += (known.empty() ? "" : ", ") + key;
  throw Refusal(say::no_such_reading(name, id, name.substr(dot + 1), keys.size(), known));
}

}  // namespace ropelab
