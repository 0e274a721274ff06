#include "edit/fields.hpp"

#include <google/protobuf/util/message_differencer.h>

#include <memory>

#include "base/refusal.hpp"
#include "say/edits.hpp"

namespace ropelab::edit {
namespace {

using Field = google::protobuf::FieldDescriptor;
using google::protobuf::util::MessageDifferencer;

bool is_message(const Field& field) { return field.message_type() && !field.is_repeated(); }

void copy(const Message& source, const Field& field, Message& target) {
  const std::unique_ptr<Message> spare(source.New());
  spare->CopyFrom(source);
  target.GetReflection()->SwapFields(&target, spare.get(), {&field});
}

bool equal_in(const Field& field, const Message& a, const Message& b) {
  const auto& reflection = *a.GetReflection();
  if (field.has_presence() && reflection.HasField(a, &field) != reflection.HasField(b, &field)) return false;
  return MessageDifferencer().CompareWithFields(a, b, {&field}, {&field});
}

}  // namespace

bool equal(const Message& a, const Message& b) { return MessageDifferencer::Equals(a, b); }

void copy_field(const Message& source, const std::string& path, Message& target) {
  const auto dot = path.find('.');
  const Field* field = source.GetDescriptor()->FindFieldByName(path.substr(0, dot));
  if (!field || (dot != std::string::npos && !is_message(*field))) {
    throw Refusal(say::no_such_field(source.GetDescriptor()->name(), path));
  }
  const auto& reflection = *source.GetReflection();
  if (dot == std::string::npos) return copy(source, *field, target);
  copy_field(reflection.GetMessage(source, field), path.substr(dot + 1),
             *reflection.MutableMessage(&target, field));
}

std::optional<std::string> merge_changes(const Message& from, const Message& to, Message& target) {
  const auto& reflection = *target.GetReflection();
  for (int i = 0; i < target.GetDescriptor()->field_count(); ++i) {
    const Field& field = *target.GetDescriptor()->field(i);
    if (equal_in(field, from, to) || equal_in(field, target, to)) continue;
    if (equal_in(field, target, from)) {
      copy(to, field, target);
    } else if (!is_message(field) || !reflection.HasField(target, &field) ||
               !reflection.HasField(to, &field)) {
      return field.name();
    } else if (auto conflict =
                   merge_changes(reflection.GetMessage(from, &field), reflection.GetMessage(to, &field),
                                 *reflection.MutableMessage(&target, &field))) {
      return conflict;
    }
  }
  return std::nullopt;
}

}  // namespace ropelab::edit
