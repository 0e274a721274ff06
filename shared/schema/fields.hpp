// What proto/scene.proto says of its fields.
#pragma once

#include <string_view>

#include "proto/facts.pb.h"

namespace ropelab::schema {

using Field = google::protobuf::FieldDescriptor;
using google::protobuf::Message;

const proto::FieldFacts& facts_of(const Field& field);  // With those of the measure that it is like.
const proto::FieldFacts& facts_of(proto::FieldFacts::Measure measure);

// The field at a path such as "cogwheel.motor.rpm", or null.
const Field* find_field(const google::protobuf::Descriptor* message, std::string_view path);
// Whether the path leads to a field. The empty one leads to the whole message.
bool is_field(const google::protobuf::Descriptor* message, std::string_view path);

// The value of a number or a flag, or its default if it is left out.
double number_in(const Message& message, const Field& field);
double number_in(const Message& message, std::string_view name);

// Sets each of its own fields that is left out and has a default.
void fill_in_defaults(Message& message);

}  // namespace ropelab::schema
