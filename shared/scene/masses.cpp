#include "scene/masses.hpp"

#include <algorithm>

#include "scene/rule_names.hpp"
#include "schema/kinds.hpp"

namespace ropelab {
namespace {

// Empty if a part of it has been hidden.
std::optional<double> typed_mass(const proto::Piece& piece, const proto::Rules& rules) {
  double mass = 0;
  for (const schema::Field* field : schema::fields_of_kind(piece)) {
    const unsigned times = schema::facts_of(*field).weighs();
    if (times == 0) continue;
    const auto hides = [&](const std::string& rule) {
      const RuleName name(rule);
      return name.covers(piece) && is_within(schema::kind_name(piece) + "." + field->name(), name.path);
    };
    const schema::Message& spec = schema::spec_of(piece);
    if (!spec.GetReflection()->HasField(spec, field) && std::ranges::any_of(rules.hidden(), hides))
      return std::nullopt;
    mass += times * schema::number_in(spec, *field);
  }
  return mass;
}

}  // namespace

void Masses::add(const proto::Piece& piece, const proto::PieceState* state, const proto::PieceReadings* own,
                 const proto::Rules& rules) {
  using schema::Trait;
  if (!state || state->bodies().empty()) return;
  if (own && !own->hefts().empty()) {
    for (int i = 0; i < std::min(own->hefts_size(), state->bodies_size()); ++i)
      lumps_.push_back({&state->bodies(i), own->hefts(i).mass(), own->hefts(i).inertia()});
    return;
  }
  // It cannot move, or its mass is hidden, or this is a recording of delta format 1, which has no hefts.
  const std::optional<double> mass = typed_mass(piece, rules);
  masses_known_ = masses_known_ && mass;
  if (mass.value_or(0) == 0) return;
  const bool loose = schema::is(piece, Trait::LOOSE);
  if (loose) lumps_.push_back({&state->bodies(0), *mass, 0});
  if (loose || schema::is(piece, Trait::WHEEL) || schema::is(piece, Trait::PIVOTS)) inertias_known_ = false;
}

double Masses::sum(const auto& of_lump) const {
  double total = 0;
  for (const Lump& lump : lumps_) total += of_lump(*lump.body, lump.mass, lump.inertia);
  return total;
}

std::optional<double> Masses::about(double x, double y, std::string_view term) const {
  using Body = const proto::BodyState&;
  if (!masses_known_) return std::nullopt;
  if (term == "mass") return sum([](Body, double m, double) { return m; });
  if (term == "px") return sum([](Body it, double m, double) { return m * it.vx(); });
  if (term == "py") return sum([](Body it, double m, double) { return m * it.vy(); });
  if (term == "x" || term == "y") {
    const double mass = *about(x, y, "mass");
    if (mass == 0) return std::nullopt;
    return sum([&](Body it, double m, double) { return m / mass * (term == "x" ? it.x() : it.y()); });
  }
  if (!inertias_known_) return std::nullopt;
  return sum([&](Body it, double m, double inertia) {
    const double across = it.x() - x;
    const double up = it.y() - y;
    if (term == "inertia") return inertia + m * (across * across + up * up);
    if (term == "spin") return inertia * it.omega() + m * (across * it.vy() - up * it.vx());
    return (inertia * it.omega() * it.omega() + m * (it.vx() * it.vx() + it.vy() * it.vy())) / 2;
  });
}

std::optional<double> Masses::of_bench(std::string_view term) const { return about(0, 0, term); }

std::optional<double> Masses::of_piece(std::string_view term) const {
  const std::optional<double> x = of_bench("x");
  const bool needs_mass = term == "mass" || term == "px" || term == "py";
  if (lumps_.empty() || (needs_mass && !x)) return std::nullopt;
  return about(x.value_or(0), of_bench("y").value_or(0), term);
}

}  // namespace ropelab
