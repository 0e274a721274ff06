// Messages field by field, so that a new field of the schema can be edited and undone with no new code.
#pragma once

#include <google/protobuf/message.h>

#include <optional>
#include <string>

namespace ropelab::edit {

using google::protobuf::Message;

bool equal(const Message& a, const Message& b);

// Copies the field at a path such as "cogwheel.motor.rpm", or clears it if the source has none.
void copy_field(const Message& source, const std::string& path, Message& target);

// Makes in `target` the changes that lead from `from` to `to`. Stops at a field that the target has
// changed in some other way, and returns its name.
std::optional<std::string> merge_changes(const Message& from, const Message& to, Message& target);

}  // namespace ropelab::edit
