#include "scene/named_readings.hpp"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "base/refusal.hpp"
#include "scene/text.hpp"

namespace ropelab {
namespace {

using Quantities = std::vector<std::pair<std::string_view, double>>;

template <class Pieces>
const auto* with_id(const Pieces& pieces, const std::string& id) {
  const auto found = std::find_if(pieces.begin(), pieces.end(), [&](const auto& p) { return p.id() == id; });
  return found == pieces.end() ? nullptr : &*found;
}

Quantities quantities_of(const std::string& id, const proto::Snapshot& snapshot,
                         const proto::Readings& readings) {
  Quantities all;
  if (const auto* state = with_id(snapshot.pieces(), id); state && state->bodies_size() > 0) {
    const proto::BodyState& body = state->bodies(0);
    all = {{"x", body.x()},   {"y", body.y()},   {"angle", body.angle()},
           {"vx", body.vx()}, {"vy", body.vy()}, {"omega", body.omega()}};
  }
  if (const auto* piece = with_id(readings.pieces(), id)) {
    if (piece->has_force()) all.emplace_back("force", piece->force());
    if (piece->has_torque()) all.emplace_back("torque", piece->torque());
    if (piece->has_work()) all.emplace_back("work", piece->work());
    if (piece->has_tension_a()) all.emplace_back("tension_a", piece->tension_a());
    if (piece->has_tension_b()) all.emplace_back("tension_b", piece->tension_b());
    if (piece->has_stretch()) all.emplace_back("stretch", piece->stretch());
    if (piece->has_jammed()) all.emplace_back("jammed", piece->jammed() ? 1 : 0);
  }
  if (id == "scene" && readings.has_energy()) {
    const proto::Energy& energy = readings.energy();
    all.insert(all.end(), {{"energy", energy.kinetic() + energy.gravitational() + energy.spring()},
                           {"kinetic", energy.kinetic()},
                           {"gravitational", energy.gravitational()},
                           {"spring", energy.spring()}});
    if (energy.has_thermal()) all.emplace_back("thermal", energy.thermal());
    if (energy.has_work()) all.emplace_back("work", energy.work());
  }
  return all;
}

}  // namespace

std::optional<double> find_reading(const std::string& name, const proto::Snapshot& snapshot,
                                   const proto::Readings& readings) {
  const auto dot = name.rfind('.');
  if (dot == std::string::npos) return std::nullopt;
  for (const auto& [quantity, value] : quantities_of(name.substr(0, dot), snapshot, readings)) {
    if (quantity == std::string_view(name).substr(dot + 1)) return value;
  }
  return std::nullopt;
}

double named_reading(const std::string& name, const proto::Snapshot& snapshot,
                     const proto::Readings& readings) {
  if (const auto value = find_reading(name, snapshot, readings)) return *value;
  const std::string place = "reading " + in_quotes(name) + ": ";
  const auto dot = name.rfind('.');
  if (dot == std::string::npos) throw Refusal(place + "expected a piece and a quantity, as in heavy.vy");
  const std::string id = name.substr(0, dot);
  if (id != "scene" && !with_id(snapshot.scene().equipment(), id)) {
    throw Refusal(place + "the scene has no piece " + in_quotes(id));
  }
  std::string known;
  for (const auto& [quantity, value] : quantities_of(id, snapshot, readings)) {
    known.append(known.empty() ? "" : ", ").append(quantity);
  }
  throw Refusal(place + in_quotes(id) + " has no " + in_quotes(name.substr(dot + 1)) + " (it has " +
                (known.empty() ? "no readings" : known) + ")");
}

}  // namespace ropelab
