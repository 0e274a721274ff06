#pragma once

#include <functional>

#include "base/limits.hpp"
#include "base/phrase.hpp"
#include "equipment/vectors.hpp"
#include "say/engine.hpp"
#include "schema/fields.hpp"

namespace ropelab::engine {

// Checks one part of a scene. What is wrong throws a Refusal that names the part, the field and the cause.
class Check {
 public:
  Check() = default;
  // The place is put into words only for a refusal.
  explicit Check(std::function<Filling()> place, double lowest = -limits::bench_height)
      : place_(std::move(place)), lowest_(lowest) {}

  [[noreturn]] void refuse(const Phrase& cause) const;

  // Against the ranges that the schema gives, with the fields of the messages in it.
  void fields(const schema::Message& message, const std::string& prefix = "") const;
  double field(const schema::Message& message, std::string_view name) const;  // Returns it, or its default.

  // For what follows from several fields. `what` and `unit` are each a text, or a phrase without blanks.
  template <class Unit = const char*>
  double range(const auto& what, double value, double least, double most, Unit unit = "") const {
    if (!(value >= least && value <= most)) refuse_range(what, value, least, most, unit);
    return value;
  }

 private:
  void check_field(const schema::Message& message, const schema::Field& field,
                   const std::string& prefix) const;
  [[noreturn]] void refuse_range(const Filling& what, double value, double least, double most,
                                 const Filling& unit) const;

  std::function<Filling()> place_;
  double lowest_ = -limits::bench_height;  // Of the places that the part may name.
};

}  // namespace ropelab::engine
