#include "schema/fields.hpp"

#include <unordered_map>

#include "proto/scene.pb.h"

namespace ropelab::schema {
namespace {

using Facts = std::unordered_map<const Field*, proto::FieldFacts>;

void merge_facts(const google::protobuf::Descriptor& message, Facts& all) {
  for (int index = 0; index < message.field_count(); ++index) {
    const proto::FieldFacts& own = message.field(index)->options().GetExtension(proto::field);
    (all[message.field(index)] = facts_of(own.like())).MergeFrom(own);
  }
  for (int index = 0; index < message.nested_type_count(); ++index)
    merge_facts(*message.nested_type(index), all);
}

Facts merged_facts() {
  Facts all;
  const google::protobuf::FileDescriptor& file = *proto::Scene::descriptor()->file();
  for (int index = 0; index < file.message_type_count(); ++index) merge_facts(*file.message_type(index), all);
  return all;
}

}  // namespace

const proto::FieldFacts& facts_of(const Field& field) {
  static const auto all = merged_facts();
  const auto found = all.find(&field);
  return found != all.end() ? found->second : proto::FieldFacts::default_instance();
}

const proto::FieldFacts& facts_of(proto::FieldFacts::Measure measure) {
  return proto::FieldFacts::Measure_descriptor()->FindValueByNumber(measure)->options().GetExtension(
      proto::measure);
}

const Field* find_field(const google::protobuf::Descriptor* message, std::string_view path) {
  const std::size_t dot = path.find('.');
  const Field* field = message ? message->FindFieldByName(std::string(path.substr(0, dot))) : nullptr;
  return field && dot != std::string_view::npos ? find_field(field->message_type(), path.substr(dot + 1))
                                                : field;
}

bool is_field(const google::protobuf::Descriptor* message, std::string_view path) {
  return path.empty() || find_field(message, path);
}

double number_in(const Message& message, const Field& field) {
  const auto& reflection = *message.GetReflection();
  if (field.has_presence() && !reflection.HasField(message, &field)) return facts_of(field).usual();
  switch (field.cpp_type()) {
    case Field::CPPTYPE_UINT32:
      return reflection.GetUInt32(message, &field);
    case Field::CPPTYPE_BOOL:
      return reflection.GetBool(message, &field) ? 1 : 0;
    default:
      return reflection.GetDouble(message, &field);
  }
}

double number_in(const Message& message, std::string_view name) {
  return number_in(message, *find_field(message.GetDescriptor(), name));
}

void fill_in_defaults(Message& message) {
  const auto& reflection = *message.GetReflection();
  const auto& type = *message.GetDescriptor();
  for (int index = 0; index < type.field_count(); ++index) {
    const Field* field = type.field(index);
    const proto::FieldFacts& facts = facts_of(*field);
    if (!facts.has_usual() || reflection.HasField(message, field)) continue;
    if (field->cpp_type() == Field::CPPTYPE_UINT32) {
      reflection.SetUInt32(&message, field, static_cast<std::uint32_t>(facts.usual()));
    } else {
      reflection.SetDouble(&message, field, facts.usual());
    }
  }
}

}  // namespace ropelab::schema
