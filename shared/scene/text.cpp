#include "scene/text.hpp"

#include <iconv.h>

#include "base/refusal.hpp"

namespace ropelab {
namespace {

// JSON starts with an ASCII character, so its zero bytes give the encoding away even without a mark.
const char* wide_encoding(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.size() < 2) return nullptr;
  if (bytes.starts_with("\0\0"sv)) return "UTF-32BE";
  if (bytes.substr(2).starts_with("\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == 0) return "UTF-16BE";
  if (bytes.starts_with("\xFF\xFE") || bytes[1] == 0) return "UTF-16LE";
  return nullptr;
}

std::string convert(std::string bytes, const std::string& encoding) {
  std::string text(bytes.size() * 2, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) {
    throw Refusal("byte " + std::to_string(bytes.size() - in_left + 1) + ": this is not valid " + encoding +
                  " text; save the file as UTF-8");
  }
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::string text(bytes);
  if (const char* encoding = wide_encoding(bytes)) text = convert(text, encoding);
  if (text.starts_with(mark)) text.erase(0, mark.size());
  return text;
}

std::string ascii_lower(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter = ascii_lower(letter);
  return lowered;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t most_bytes = 80;
  std::string shown = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool starts_character = (byte & 0xC0) != 0x80;
    if (shown.size() > most_bytes && starts_character) return shown + "...\"";
    shown += byte < 0x20 || byte == 0x7F ? ' ' : c;
  }
  return shown + '"';
}

}  // namespace ropelab
