#pragma once

#include <string>
#include <string_view>

#include "equipment/vectors.hpp"

namespace ropelab::engine {

// Users' text for a one-line message: in quotes, shortened, and with no control characters.
std::string quote(std::string_view text);
std::string figure(double value);

// Checks the fields of one part of a scene. Each method returns its value, or throws a Refusal that
// names the part, the field and the cause.
class Check {
 public:
  explicit Check(std::string place) : place_(std::move(place)) {}

  [[noreturn]] void refuse(const std::string& cause) const;
  double range(std::string_view field, double value, double least, double most,
               std::string_view unit = "") const;

  double mass(std::string_view field, double value) const;
  double mass_or_ideal(std::string_view field, double value) const;
  double size(std::string_view field, double value) const;
  double radius(std::string_view field, double value) const;
  double friction(std::string_view field, double value) const;
  double strength(std::string_view field, double value, std::string_view unit) const;
  Vec position(std::string_view field, const proto::Vec& value) const;
  Vec vector(std::string_view field, const proto::Vec& value, double most, std::string_view unit) const;

 private:
  std::string place_;
};

}  // namespace ropelab::engine
