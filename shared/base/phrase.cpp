#include "base/phrase.hpp"

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cctype>
#include <cmath>
#include <cstdio>

namespace ropelab {
namespace {

std::string figure(double number) {
  if (std::isnan(number)) return "not a number";
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.7g", number);
  return text.data();
}

}  // namespace

// Bytes that are no UTF-8 are left out: a message that held them could be stored, but never read again.
Filling::Filling(const std::string& text) : shown(boost::locale::conv::utf_to_utf<char>(text)) {
  value = shown;
}
Filling::Filling(double number) : value(number), shown(figure(number)) {}
Filling::Filling(Phrase phrase) : value(phrase), shown(std::move(phrase.sentence)) {}

std::string excerpt(std::string_view text) {
  constexpr std::size_t most_bytes = 80;
  std::string shown;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool starts_character = (byte & 0xC0U) != 0x80;
    if (shown.size() >= most_bytes && starts_character) return shown + "...";
    const char stand_in = std::isspace(byte) != 0 ? ' ' : '?';
    shown += byte < 0x20 || byte == 0x7F ? stand_in : letter;
  }
  return shown;
}

}  // namespace ropelab
