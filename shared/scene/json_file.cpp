#include "scene/json_file.hpp"

#include <google/protobuf/util/json_util.h>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/files.hpp"
#include "scene/json_reader.hpp"
#include "scene/text.hpp"

namespace ropelab {

void check_version(const std::string& what, unsigned version, unsigned latest) {
  if (version <= latest) return;
  throw Refusal(say::file_too_new(what, version, latest));
}

void read_json_file(std::string_view bytes, const std::string& what, unsigned latest,
                    google::protobuf::Message& message) {
  if (bytes.size() > limits::message_bytes) {
    throw Refusal(say::file_too_large(limits::message_bytes >> 20));
  }
  const std::string text = decode_text(bytes);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) throw Refusal(say::file_empty());
  const auto version = [&] {
    return message.GetReflection()->GetUInt32(message, message.GetDescriptor()->FindFieldByName("version"));
  };
  try {
    read_json(text, message);
  } catch (const Refusal&) {
    // A later version explains an unknown field better than its name does.
    check_version(what, version(), latest);
    throw;
  }
  check_version(what, version(), latest);
}

std::string one_line(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json, options);
  if (!status.ok()) throw Refusal(say::json_unwritable(status.ToString()));
  return json;
}

}  // namespace ropelab
