#pragma once

#include <google/protobuf/message.h>

#include <string>

namespace ropelab {

// Fills a message from its protobuf JSON form, or refuses with the line, the field and the cause.
// Protobuf's own parser names no line, and lets through NaN, numbers for enums and endless nesting.
void read_json(const std::string& text, google::protobuf::Message& message);

}  // namespace ropelab
