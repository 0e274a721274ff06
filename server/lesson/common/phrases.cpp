#include "server/lesson/common/phrases.hpp"

#include <cmath>
#include <cstdlib>

#include "base/refusal.hpp"
#include "say/common.hpp"
#include "storage/errors.hpp"

namespace ropelab {

proto::Phrase to_message(const Phrase& phrase) {
  proto::Phrase message;
  message.set_code(std::string(phrase.code));
  for (const auto& [name, filling] : phrase.blanks) {
    proto::Phrase::Value& value = *message.add_values();
    value.set_name(std::string(name));
    if (const auto* inner = std::get_if<Phrase>(&filling.value)) {
      *value.mutable_phrase() = to_message(*inner);
    } else if (const auto* number = std::get_if<double>(&filling.value)) {
      value.set_number(std::isnan(*number) ? *number : std::strtod(filling.shown.c_str(), nullptr));
    } else {
      value.set_text(filling.shown);
    }
  }
  return message;
}

Phrase cause_of(const std::exception& error) {
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) return refusal->phrase();
  if (const auto* failure = dynamic_cast<const StorageError*>(&error)) return failure->phrase();
  return say::as_told(error.what());
}

void set_refusal(proto::Answer& answer, const Phrase& why) {
  answer.set_refusal(why.sentence);
  *answer.mutable_phrase() = to_message(why);
}

proto::Answer refusing(const Phrase& why) {
  proto::Answer answer;
  set_refusal(answer, why);
  return answer;
}

}  // namespace ropelab
