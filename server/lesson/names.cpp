#include "server/lesson/names.hpp"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <locale>
#include <stdexcept>

#include "base/limits.hpp"
#include "base/refusal.hpp"

namespace ropelab {
namespace {

constexpr std::size_t code_length = 6;
constexpr std::size_t secret_bytes = 16;

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw std::runtime_error("the system gives no random numbers");
}

std::string in_hex(const std::array<unsigned char, secret_bytes>& bytes) {
  std::array<char, 2 * secret_bytes + 1> text{};
  return sodium_bin2hex(text.data(), text.size(), bytes.data(), bytes.size());
}

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

char32_t code_point(std::string_view character) {
  const auto first = static_cast<unsigned char>(character.front());
  char32_t point = character.size() == 1 ? first : first & (0x7f >> character.size());
  for (const char byte : character.substr(1)) point = point << 6 | (byte & 0x3f);
  return point;
}

bool is_space(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xa0 || (c >= 0x2000 && c <= 0x200a) || c == 0x2028 ||
         c == 0x2029 || c == 0x3000;
}

// Controls, and the marks that turn the text around them backwards. Joiners stay: scripts need them.
bool is_invisible(char32_t c) {
  return c < ' ' || (c >= 0x7f && c <= 0x9f) || c == 0x200b || c == 0x200e || c == 0x200f ||
         (c >= 0x202a && c <= 0x202e) || (c >= 0x2060 && c <= 0x2069) || c == 0xfeff;
}

std::locale unicode_locale() try { return std::locale("C.UTF-8"); } catch (const std::runtime_error&) {
  return std::locale::classic();
}

std::string_view take_character(std::string_view& text) {
  std::size_t size = 1;
  while (size < std::min<std::size_t>(text.size(), 4) && continues_character(text[size])) ++size;
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

std::string tidied(std::string_view typed) {
  std::string text;
  bool space_due = false;
  while (!typed.empty()) {
    const std::string_view character = take_character(typed);
    if (is_space(code_point(character))) {
      space_due = !text.empty();
    } else if (!is_invisible(code_point(character))) {
      if (space_due) text += ' ';
      text += character;
      space_due = false;
    }
  }
  return text;
}

}  // namespace

std::string random_code(std::string_view start) {
  start_sodium();
  std::string code(start);
  while (code.size() < code_length) code += code_characters[randombytes_uniform(code_characters.size())];
  return code;
}

std::string typed_code(std::string_view typed) {
  std::string code;
  for (const char c : typed) {
    if (c != ' ' && c != '-') code += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  return code;
}

std::string random_secret() {
  start_sodium();
  std::array<unsigned char, secret_bytes> bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  return in_hex(bytes);
}

bool same_secret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string digest(std::string_view bytes) {
  std::array<unsigned char, secret_bytes> hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                     bytes.size(), nullptr, 0);
  return in_hex(hash);
}

std::size_t count_characters(std::string_view utf8) {
  return utf8.size() - std::ranges::count_if(utf8, continues_character);
}

std::wstring lower_case(std::string_view utf8) {
  static const std::locale unicode = unicode_locale();
  std::wstring text;
  while (!utf8.empty()) text += std::tolower(static_cast<wchar_t>(code_point(take_character(utf8))), unicode);
  return text;
}

std::string clean_nickname(std::string_view typed) {
  if (tidied(typed).empty()) throw Refusal("Type a nickname to join.");
  return clean_name(typed, "nickname", limits::nickname_characters);
}

std::string clean_name(std::string_view typed, const std::string& what, std::size_t most_characters) {
  std::string name = tidied(typed);
  if (name.empty()) throw Refusal("Type a " + what + ".");
  if (count_characters(name) > most_characters) {
    throw Refusal("A " + what + " can have at most " + std::to_string(most_characters) + " characters.");
  }
  return name;
}

}  // namespace ropelab
