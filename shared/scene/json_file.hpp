// What scene files and plan files have in common.
#pragma once

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

namespace ropelab {

// Refuses a version above `latest`. `what` is "scene" or "plan".
void check_version(const std::string& what, unsigned version, unsigned latest);

// Fills a message that has a `version` from a file's bytes, however an editor saved them.
void read_json_file(std::string_view bytes, const std::string& what, unsigned latest,
                    google::protobuf::Message& message);

// JSON with the schema's own names.
std::string one_line(const google::protobuf::Message& message);

}  // namespace ropelab
