#include "scene/json_slips.hpp"

#include <algorithm>
#include <optional>
#include <regex>

#include "base/ascii.hpp"
#include "say/files.hpp"

namespace ropelab {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view word_ends = " \t\r\n,:;=[]{}\"";
constexpr std::size_t longest_word = 40;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// What stands outside quotes, between two marks.
struct Word {
  std::size_t start = 0;
  std::string text;
  char before = 0;  // The nearest marks, past any blanks.
  char after = 0;
};

Word word_at(const std::string& text, std::size_t at) {
  const auto ends_word = [&](std::size_t i) {
    const bool between_digits = i > 0 && is_digit(text[i - 1]) && is_digit(text[i + 1]);
    return word_ends.find(text[i]) != std::string_view::npos && !(text[i] == ',' && between_digits);
  };
  std::size_t start = at;
  std::size_t end = at;
  while (start > 0 && !ends_word(start - 1)) --start;
  while (end < text.size() && !ends_word(end)) ++end;
  Word word{start, text.substr(start, std::min(end - start, longest_word))};
  const std::size_t before = start > 0 ? text.find_last_not_of(blanks, start - 1) : std::string::npos;
  const std::size_t after = text.find_first_not_of(blanks, end);
  if (before != std::string::npos) word.before = text[before];
  if (after != std::string::npos) word.after = text[after];
  return word;
}

// The same number as JSON spells it, if it is one.
std::optional<std::string> respelled(const std::string& word) {
  static const std::regex number(R"((?:\+|(-|−|–))?(?=[.,]?\d)0*(\d*)(?:[.,](\d*))?([eE][-+]?\d+)?)");
  std::smatch part;
  if (!std::regex_match(word, part, number)) return std::nullopt;
  return (part[1].matched ? "-" : "") + (part.length(2) > 0 ? part.str(2) : "0") +
         (part.length(3) > 0 ? "." + part.str(3) : "") + part.str(4);
}

std::optional<Phrase> cause_in_number(const std::string& word) {
  static const std::regex thousands(R"(-?[1-9]\d{0,2},\d{3})");
  const std::optional<std::string> fixed = respelled(word);
  if (fixed == word) return std::nullopt;
  if (std::regex_match(word, thousands)) {
    std::string whole = word;
    std::erase(whole, ',');
    return say::json_number_ambiguous(word, whole, *fixed);
  }
  if (fixed && word.find(',') != std::string::npos) return say::json_decimal_comma(word, *fixed);
  if (fixed) return say::json_number_misspelt(word, *fixed);
  return say::json_number_not_plain(word);
}

std::optional<Phrase> cause_in(const Word& word) {
  static const std::regex endless("[-+]?(nan|inf|infinity)");
  static const std::regex numeric(R"((\+|-|−|–)?\.?\d.*)");
  const std::string lowered = ascii_lower(word.text);
  if (word.text.empty()) return std::nullopt;
  if (word.text.starts_with('/') || word.text.starts_with('#')) return say::json_comment();
  if (word.text.starts_with("```")) return say::json_fenced();
  for (const char* quote : {"'", "`", "“", "”", "„", "‘", "’", "«"}) {
    if (word.text.starts_with(quote)) return say::json_wrong_quotes();
  }
  if (std::regex_match(lowered, endless)) return say::json_number_endless(word.text);
  if (std::regex_match(word.text, numeric)) return cause_in_number(word.text);
  if (lowered == "none" || lowered == "undefined") return say::json_no_such_word(word.text);
  if (lowered == "true" || lowered == "false" || lowered == "null") {
    if (lowered == word.text) return std::nullopt;
    return say::json_word_misspelt(word.text, lowered);
  }
  if (is_digit(word.before)) return say::json_unit_after_number(word.text);
  if (word.before == 0) return std::nullopt;
  return word.after == ':' ? say::json_name_unquoted(word.text) : say::json_text_unquoted(word.text);
}

}  // namespace

JsonSlip explain_syntax(const std::string& text, std::size_t offset, const std::string& token,
                        const std::string& what) {
  const auto said = [&](const char* words) { return what.find(words) != std::string::npos; };
  if (said("UTF-8")) return {offset, say::file_not_utf8()};
  if (said("overflow")) return {offset, say::json_number_too_large(token)};
  if (offset > text.size()) return {offset, say::json_cut_short()};
  if (said("invalid string: control character")) return {offset, say::json_text_unclosed()};
  if (said("invalid string")) return {offset, say::json_backslash()};

  const char found = text[offset - 1];
  const Word word = said("unexpected string literal") ? Word{} : word_at(text, offset - 1);
  if (const auto cause = cause_in(word)) return {word.start + 1, *cause};
  if (word.before == ',' && word.text.empty() && (found == '}' || found == ']'))
    return {offset, say::json_last_comma(std::string(1, found))};
  if (word.before == ',' && word.text.empty() && found == ',') return {offset, say::json_two_commas()};
  if (said("unexpected number literal; expected string")) return {offset, say::json_number_for_name()};
  if (said("expected ':'")) return {offset, say::json_no_colon()};
  if (word.before == ':' && word.text.empty()) return {offset, say::json_no_value()};
  if (said("expected '}'") || said("expected ']'")) {
    const std::string bracket = said("expected '}'") ? "}" : "]";
    return {offset, say::json_no_comma(bracket)};
  }
  const auto dash = what.find(" - ");
  const std::string cause = dash == std::string::npos ? "" : what.substr(dash + 3);
  return {offset, say::not_json(cause.substr(0, cause.find("; last read")))};
}

}  // namespace ropelab
