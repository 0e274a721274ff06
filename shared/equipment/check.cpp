#include "equipment/check.hpp"

#include <array>
#include <cstdio>

#include "base/limits.hpp"
#include "base/refusal.hpp"

namespace ropelab::engine {

std::string quote(std::string_view text) {
  constexpr std::size_t most_bytes = 80;
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool starts_character = (byte & 0xC0U) != 0x80;
    if (quoted.size() > most_bytes && starts_character) return quoted + "...\"";
    quoted += byte < 0x20 || byte == 0x7F ? '?' : letter;
  }
  return quoted + '"';
}

std::string figure(double value) {
  if (std::isnan(value)) return "not a number";
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.7g", value);
  return text.data();
}

void Check::refuse(const std::string& cause) const {
  throw Refusal(place_.empty() ? cause : place_ + ": " + cause);
}

double Check::range(std::string_view field, double value, double least, double most,
                    std::string_view unit) const {
  if (value >= least && value <= most) return value;
  refuse(std::string(field) + " is " + figure(value) + ", but must be from " + figure(least) + " to " +
         figure(most) + (unit.empty() ? "" : " ") + std::string(unit));
}

double Check::mass(std::string_view field, double value) const {
  return range(field, value, limits::least_mass, limits::most_mass, "kg");
}

double Check::mass_or_ideal(std::string_view field, double value) const {
  return value == 0
             ? 0
             : range(field, value, limits::least_mass, limits::most_mass, "kg, or 0 for an ideal part");
}

double Check::size(std::string_view field, double value) const {
  return range(field, value, limits::least_size, limits::most_size, "m");
}

double Check::radius(std::string_view field, double value) const {
  return range(field, value, limits::least_size / 2, limits::most_size, "m");
}

double Check::friction(std::string_view field, double value) const {
  return range(field, value, 0, limits::friction);
}

double Check::strength(std::string_view field, double value, std::string_view unit) const {
  return range(field, value, 0, limits::force, unit);
}

Vec Check::position(std::string_view field, const proto::Vec& value) const {
  return {
      range(std::string(field) + ".x", value.x(), -limits::bench_half_width, limits::bench_half_width, "m"),
      range(std::string(field) + ".y", value.y(), 0, limits::bench_height, "m")};
}

Vec Check::vector(std::string_view field, const proto::Vec& value, double most, std::string_view unit) const {
  return {range(std::string(field) + ".x", value.x(), -most, most, unit),
          range(std::string(field) + ".y", value.y(), -most, most, unit)};
}

}  // namespace ropelab::engine
