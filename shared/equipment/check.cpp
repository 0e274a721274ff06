#include "equipment/check.hpp"

#include "base/refusal.hpp"
#include "say/common.hpp"

namespace ropelab::engine {

void Check::refuse(const Phrase& cause) const {
  throw Refusal(place_ ? say::at_place(place_(), cause) : cause);
}

void Check::refuse_range(const Filling& what, double value, double least, double most,
                         const Filling& unit) const {
  refuse(unit.shown.empty() ? say::out_of_range(what, value, least, most)
                            : say::out_of_range_in_unit(what, value, least, most, unit));
}

void Check::fields(const schema::Message& message, const std::string& prefix) const {
  const auto& type = *message.GetDescriptor();
  const auto& reflection = *message.GetReflection();
  for (int index = 0; index < type.field_count(); ++index) {
    const schema::Field& field = *type.field(index);
    if (!field.is_repeated() && (!field.has_presence() || reflection.HasField(message, &field)))
      check_field(message, field, prefix);
  }
}

double Check::field(const schema::Message& message, std::string_view name) const {
  const schema::Field& field = *schema::find_field(message.GetDescriptor(), name);
  check_field(message, field, "");
  return field.enum_type() != nullptr ? 0 : schema::number_in(message, name);
}

void Check::check_field(const schema::Message& message, const schema::Field& field,
                        const std::string& prefix) const {
  const auto& reflection = *message.GetReflection();

  const proto::FieldFacts& facts = schema::facts_of(field);
  const auto within = [&](const char* part, double value, double least, double most) {
    if ((value >= least && value <= most) || (facts.or_ideal() && value == 0)) return;
    const std::string unit =
        field.name().ends_with(facts.unit()) ? "" : facts.unit();  // As "angle_deg" does.
    refuse_range(prefix + field.name() + part, value, least, most,
                 facts.or_ideal() ? Filling(say::unit_or_ideal(unit)) : unit);
  };
  if (field.enum_type() != nullptr) {
    const int number = reflection.GetEnumValue(message, &field);
    if (field.enum_type()->FindValueByNumber(number) == nullptr)
      refuse(say::choice_unknown(prefix + field.name(), number));
    return;
  }
  if (field.message_type() == nullptr) {
    if (facts.has_most()) within("", schema::number_in(message, field), facts.least(), facts.most());
    return;
  }
  const schema::Message& inner = reflection.GetMessage(message, &field);
  const auto* vec = dynamic_cast<const proto::Vec*>(&inner);
  if (vec == nullptr) {
    fields(inner, prefix + field.name() + ".");
  } else if (facts.like() == proto::FieldFacts::PLACE) {
    within(".x", vec->x(), -limits::bench_half_width, limits::bench_half_width);
    within(".y", vec->y(), lowest_, limits::bench_height);
  } else {
    within(".x", vec->x(), facts.least(), facts.most());
    within(".y", vec->y(), facts.least(), facts.most());
  }
}

}  // namespace ropelab::engine
