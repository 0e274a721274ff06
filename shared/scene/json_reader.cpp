#include "scene/json_reader.hpp"

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/wrappers.pb.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <sstream>
#include <vector>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/common.hpp"
#include "say/files.hpp"
#include "say/pictures.hpp"
#include "scene/json_slips.hpp"

namespace ropelab {
namespace {

using Field = google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Also in lines, as the base64 command writes it, or as a data URL.
std::optional<std::string> from_base64(std::string text) {
  if (text.starts_with("data:")) text.erase(0, text.find(',') + 1);
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
  google::protobuf::BytesValue bytes;
  if (!google::protobuf::util::JsonStringToMessage(nlohmann::json(text).dump(), &bytes).ok())
    return std::nullopt;
  return bytes.value();
}

Phrase expectation(const Field& field) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_DOUBLE:
      return say::json_a_number();
    case Field::CPPTYPE_UINT32:
      return say::json_a_whole_number();
    case Field::CPPTYPE_BOOL:
      return say::json_a_boolean();
    case Field::CPPTYPE_STRING:
      return say::json_a_text();
    case Field::CPPTYPE_ENUM: {
      Phrase names;
      for (int i = 0; i < field.enum_type()->value_count(); ++i) {
        const std::string& name = field.enum_type()->value(i)->name();
        if (!name.ends_with("_UNSET")) names = names.empty() ? say::quoted(name) : say::json_or(names, name);
      }
      return names;
    }
    default:
      return say::json_in_braces();
  }
}

// Takes the parser's events and writes each value straight into the message.
class Reader final : public nlohmann::json::json_sax_t {
 public:
  Reader(const std::string& text, Message& root) : text_(text), stream_(text), root_(root) {}

  void read() {
    // The parser takes a zero byte for the end of the file.
    if (const auto zero = text_.find('\0'); zero != std::string::npos) {
      throw Refusal(at(zero + 1, say::json_zero_byte()));
    }
    nlohmann::json::sax_parse(stream_, this);
  }

  bool start_object(std::size_t /*size*/) override {
    if (levels_.empty()) {
      levels_.push_back({&root_});
      return true;
    }
    const Field& field = next_value(say::json_an_object);
    if (!field.message_type()) mismatch(say::json_an_object);
    if (levels_.size() >= limits::nesting_levels) {
      refuse(say::json_too_deep(limits::nesting_levels));
    }
    levels_.push_back({field.is_repeated() ? reflection().AddMessage(message(), &field)
                                           : reflection().MutableMessage(message(), &field)});
    return true;
  }

  bool end_object() override {
    levels_.pop_back();
    return true;
  }

  bool key(std::string& name) override {
    Level& level = levels_.back();
    const auto& type = *message()->GetDescriptor();
    level.field = nullptr;
    const Field* field = type.FindFieldByName(name);
    if (!field) field = type.FindFieldByCamelcaseName(name);
    if (!field) {
      std::string known;
      for (int i = 0; i < type.field_count(); ++i) known += (i ? ", " : "") + type.field(i)->name();
      refuse(say::json_unknown_field(name, type.name(), type.field_count(), known));
    }
    if (!level.seen.insert(field).second) refuse(say::json_field_twice(name));
    if (const auto* choice = field->real_containing_oneof()) {
      if (const Field* other = reflection().GetOneofFieldDescriptor(*message(), choice)) {
        refuse(say::json_two_choices(other->name(), field->name(), choice->name()));
      }
    }
    level.field = field;
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (levels_.empty() || !levels_.back().field->is_repeated() || levels_.back().in_list) {
      next_value(say::json_a_list);
      mismatch(say::json_a_list);
    }
    levels_.back().in_list = true;
    levels_.back().items = 0;
    return true;
  }

  bool end_array() override {
    levels_.back().in_list = false;
    return true;
  }

  // Null leaves a field out, as in protobuf; but a list item or a kind can't be left out.
  bool null() override {
    if (levels_.empty() || levels_.back().in_list || levels_.back().field->real_containing_oneof()) {
      next_value("null");
      mismatch("null");
    }
    return true;
  }

  bool boolean(bool value) override {
    const std::string found = value ? "true" : "false";
    const Field& field = next_value(found);
    if (field.cpp_type() != Field::CPPTYPE_BOOL) mismatch(found);
    reflection().SetBool(message(), &field, value);
    return true;
  }

  bool number_integer(std::int64_t value) override {
    return number_float(static_cast<double>(value), std::to_string(value));
  }

  bool number_unsigned(std::uint64_t value) override {
    return number_float(static_cast<double>(value), std::to_string(value));
  }

  bool number_float(double value, const std::string& digits) override {
    const std::string found = digits.substr(0, 40);
    set_number(next_value(found), value, found);
    return true;
  }

  bool string(std::string& value) override {
    const Filling found = say::quoted(value);
    const Field& field = next_value(found);
    if (field.type() == Field::TYPE_BYTES) {
      std::optional<std::string> bytes = from_base64(value);
      if (!bytes) refuse(say::json_not_base64());
      value = std::move(*bytes);
    }
    if (field.cpp_type() == Field::CPPTYPE_STRING) {
      field.is_repeated() ? reflection().AddString(message(), &field, value)
                          : reflection().SetString(message(), &field, value);
    } else if (field.enum_type()) {
      const auto* choice = field.enum_type()->FindValueByName(value);
      if (!choice) mismatch(found);
      field.is_repeated() ? reflection().AddEnum(message(), &field, choice)
                          : reflection().SetEnum(message(), &field, choice);
    } else {  // Protobuf's JSON allows a number in quotes.
      double number = 0;
      const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
      if (error != std::errc() || end != value.data() + value.size()) mismatch(found);
      set_number(field, number, found);
    }
    return true;
  }

  bool binary(nlohmann::json::binary_t& /*value*/) override { return false; }

  bool parse_error(std::size_t offset, const std::string& token,
                   const nlohmann::json::exception& error) override {
    const JsonSlip slip = explain_syntax(text_, offset, token, error.what());
    throw Refusal(at(slip.offset, slip.cause));
  }

 private:
  struct Level {
    Message* message;
    const Field* field = nullptr;
    bool in_list = false;
    int items = 0;
    std::set<const Field*> seen;
  };

  Message* message() const { return levels_.back().message; }
  const google::protobuf::Reflection& reflection() const { return *message()->GetReflection(); }

  // The field that the value just read belongs in.
  const Field& next_value(const Filling& found) {
    if (levels_.empty()) refuse(say::json_expected(say::json_in_braces, found));
    Level& level = levels_.back();
    if (level.field->is_repeated() && !level.in_list)
      refuse(say::json_expected(say::json_in_brackets, found));
    ++level.items;
    return *level.field;
  }

  void set_number(const Field& field, double value, const Filling& found) {
    if (value == 0) value = 0;  // A file has no way to keep the sign of -0.
    const bool whole =
        value >= 0 && value <= std::numeric_limits<std::uint32_t>::max() && value == std::floor(value);
    if (field.cpp_type() == Field::CPPTYPE_UINT32 && whole) {
      reflection().SetUInt32(message(), &field, static_cast<std::uint32_t>(value));
    } else if (field.cpp_type() != Field::CPPTYPE_DOUBLE || !std::isfinite(value)) {
      mismatch(found);
    } else if (field.is_repeated()) {
      reflection().AddDouble(message(), &field, value);
    } else {
      reflection().SetDouble(message(), &field, value);
    }
  }

  [[noreturn]] void mismatch(const Filling& found) {
    refuse(say::json_expected(expectation(*levels_.back().field), found));
  }

  [[noreturn]] void refuse(const Phrase& cause) {
    std::string path;
    for (const Level& level : levels_) {
      if (!level.field) continue;
      path += (path.empty() ? "" : ".") + level.field->name();
      if (level.in_list) path += "[" + std::to_string(level.items - 1) + "]";
    }
    const auto offset = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    throw Refusal(at(offset, path.empty() ? cause : say::at_place(path, cause)));
  }

  // At the last of the first `offset` bytes. Columns count characters, as editors do.
  Phrase at(std::size_t offset, const Phrase& cause) const {
    int line = 1;
    int column = 1;
    for (std::size_t i = 0; i + 1 < offset && i < text_.size(); ++i) {
      if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) {
        ++line;
        column = 1;
      } else if ((text_[i] & 0xC0) != 0x80) {
        ++column;
      }
    }
    return say::at_line(line, column, cause);
  }

  const std::string& text_;
  std::istringstream stream_;
  Message& root_;
  std::vector<Level> levels_;
};

}  // namespace

void read_json(const std::string& text, Message& message) { Reader(text, message).read(); }

}  // namespace ropelab
